package kernel

import "math/bits"

// readContext is the bit of Call.read for what an order has besides its arguments, such as its price and its parent.
const readContext = 1 << MaxArgs

// verdicts remembers what the vetoes said of late. A veto sees only the position and what it reads of the order, so it would
// say the same of any order that agrees in those arguments. All the games of one rule set share it.
type verdicts [1024]remembered

type remembered struct {
	asked
	ok     bool
	reason string
}

// asked is a veto, a position and the part of an order that the veto read.
type asked struct {
	game, version uint64
	// who has the hook, the action, the side and which arguments were read, and args has those.
	who, args uint64
}

// is takes no call, as == would.
func (a *asked) is(b *asked) bool {
	return a.version == b.version && a.who == b.who && a.args == b.args && a.game == b.game
}

// reading fills in those arguments of c, and gives the place of the verdict. It is not ok if one of them is a list
// of several, or they are too many to fit.
func (a *asked) reading(c *Call, read uint8) (slot int, ok bool) {
	const width = 21
	a.who, a.args = a.who&^0xff|uint64(read), 0
	for n := 0; read != 0; read, n = read&(read-1), n+1 {
		i := bits.TrailingZeros8(read)
		if n == 64/width || c.args[i] >= 1<<width || (c.group != nil || c.foes != nil) && c.Action.Args[i].IsList() && *c.longList(i) != nil {
			return 0, false
		}
		a.args = a.args<<width | uint64(c.args[i])
	}
	return int((a.who*0x9e3779b97f4a7c15 + a.args) * 0xbf58476d1ce4e5b9 >> 54), true
}

// recall is test, unless the veto has already answered in this position.
func (g *Game) recall(h *Hook, c *Call) (ok bool, reason string) {
	if g.Uncached || g.Tracing || g.isView() {
		return g.test(h, c)
	}
	if g.serial == 0 {
		g.serial = g.rules.newEpoch()
	}
	key := asked{game: g.serial, version: g.version, who: uint64(h.number)<<40 | uint64(c.Action.index)<<16 | uint64(c.Side)<<8}
	args := uint8(1)<<len(c.Action.Args) - 1
	for seen := h.readings; seen != 0; seen &= seen - 1 {
		if read := uint8(bits.TrailingZeros64(seen)); read&^args == 0 {
			slot, plain := key.reading(c, read)
			if known := &g.rules.verdicts[slot]; plain && known.is(&key) {
				c.read |= read
				return known.ok, known.reason
			}
		}
	}
	before := c.read
	c.read = 0
	ok, reason = g.test(h, c)
	if read := c.read & args; c.read&readContext == 0 {
		if slot, plain := key.reading(c, read); plain {
			g.rules.verdicts[slot], h.readings = remembered{key, ok, reason}, h.readings|1<<read
		}
	}
	c.read |= before
	return ok, reason
}
