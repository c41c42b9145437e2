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
	args          [MaxArgs]int32
	hook, action  int32
	side, read    uint32
}

// reading fills in those arguments of c, and gives the place of the verdict. It is not ok if one of them is a list of several.
func (a *asked) reading(c *Call, read uint8) (slot int, ok bool) {
	hash := uint32(a.hook)<<8 | uint32(read)
	a.read, a.args = uint32(read), [MaxArgs]int32{}
	for ; read != 0; read &= read - 1 {
		i := bits.TrailingZeros8(read)
		if (c.group != nil || c.foes != nil) && c.Action.Args[i].IsList() && *c.longList(i) != nil {
			return 0, false
		}
		a.args[i], hash = c.args[i], (hash*0x9e3779b1+uint32(c.args[i]))*0x85ebca6b
	}
	return int(hash * 0x9e3779b1 >> 22), true
}

// recall is test, unless the veto has already answered in this position.
func (g *Game) recall(h *Hook, c *Call) (ok bool, reason string) {
	if g.Uncached || g.Tracing || g.isView() {
		return g.test(h, c)
	}
	if g.serial == 0 {
		g.serial = g.rules.newEpoch()
	}
	key := asked{game: g.serial, version: g.version, hook: h.number, action: int32(c.Action.index), side: uint32(c.Side)}
	args := uint8(1)<<len(c.Action.Args) - 1
	for seen := h.readings; seen != 0; seen &= seen - 1 {
		if read := uint8(bits.TrailingZeros64(seen)); read&^args == 0 {
			if slot, plain := key.reading(c, read); plain && g.rules.verdicts[slot].version == key.version && g.rules.verdicts[slot].asked == key {
				c.read |= read
				return g.rules.verdicts[slot].ok, g.rules.verdicts[slot].reason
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
