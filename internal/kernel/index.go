package kernel

import (
	"math/bits"
	"slices"

	"github.com/sandtable/sandtable/internal/board"
)

// index finds the units near a zone with a few word operations. It is made from the
// state, and is not part of it. Each set has a bit for each unit on the board.
type index struct {
	words int
	// below holds, for each coordinate on an axis of the board and one more, the set of units that have a lesser one.
	// Those of each axis run from the set numbered in first to that in last.
	below       []uint64
	first, last [board.MaxAxes]int
	// sides holds each side's set, and then the set of all.
	sides []uint64
	// crowd counts the units on each place.
	crowd []uint16
}

func (x *index) clone() index {
	return index{words: x.words, below: slices.Clone(x.below), first: x.first, last: x.last, sides: slices.Clone(x.sides), crowd: slices.Clone(x.crowd)}
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (g *Game) reindex() {
	x, board := &g.index, g.rules.Board
	x.words = len(g.units)/64 + 1
	sets := 0
	for axis, span := range board.Spans() {
		x.first[axis], x.last[axis], sets = sets, sets+int(span), sets+int(span)+1
	}
	x.below = zeroed(x.below, sets*x.words)
	x.sides, x.crowd = zeroed(x.sides, (len(g.rules.Sides)+1)*x.words), zeroed(x.crowd, board.Places())
	for i := range g.units {
		if u := &g.units[i]; u.at != Nowhere {
			for axis, n := range board.Axes(u.at) {
				x.below[(x.first[axis]+int(n)+1)*x.words+i/64] |= 1 << (i % 64)
			}
			g.tally(Unit(i), 1)
		}
	}
	for axis, span := range board.Spans() {
		sets := x.below[x.first[axis]*x.words:][:int(span+1)*x.words]
		for i := x.words; i < len(sets); i++ {
			sets[i] |= sets[i-x.words]
		}
	}
}

// tally adds a unit to the crowd and to its side's set, or with a change of -1 takes it out.
func (g *Game) tally(u Unit, change int) {
	x, at := &g.index, g.units[u].at
	word, bit := int(u)/64, uint64(1)<<(u%64)
	x.sides[g.units[u].info.Side*x.words+word] ^= bit
	x.sides[len(g.rules.Sides)*x.words+word] ^= bit
	x.crowd[at] += uint16(change)
	if zone := g.rules.Board.Zone(at); zone != at {
		x.crowd[zone] += uint16(change)
	}
}

// put is the one way in which a unit changes place. Nowhere lifts it off the board.
func (g *Game) put(u Unit, square Place) {
	x, board, un := &g.index, g.rules.Board, &g.units[u]
	from, to := board.Spans(), board.Spans() // beyond every zone
	if un.at != Nowhere {
		from = board.Axes(un.at)
		g.tally(u, -1)
	}
	if un.at = square; square != Nowhere {
		to, un.status = board.Axes(square), OnBoard
		g.tally(u, 1)
	}
	word, bit := int(u)/64, uint64(1)<<(u%64)
	for axis, first := range x.first {
		for i := min(from[axis], to[axis]); i < max(from[axis], to[axis]); i++ {
			x.below[(first+int(i)+1)*x.words+word] ^= bit
		}
	}
	g.version++
}

// party picks units by side.
type party struct {
	side    int // NoSide for every unit
	enemies bool
}

var everyone = party{side: NoSide}

func (g *Game) partyWord(p party, word int) uint64 {
	x := &g.index
	all := x.sides[len(x.sides)-x.words+word]
	switch {
	case p.side == NoSide:
		return all
	case p.enemies:
		return all &^ x.sides[p.side*x.words+word]
	}
	return x.sides[p.side*x.words+word]
}

func appendSet(list []Unit, word int, set uint64) []Unit {
	for ; set != 0; set &= set - 1 {
		list = append(list, Unit(word*64+bits.TrailingZeros64(set)))
	}
	return list
}

// onBoard appends the party's units that are on the board.
func (g *Game) onBoard(list []Unit, p party) []Unit {
	for word := range g.index.words {
		list = appendSet(list, word, g.partyWord(p, word))
	}
	return list
}

// near appends the party's units within radius zones of a place.
func (g *Game) near(list []Unit, p party, place Place, radius int) []Unit {
	if radius < 0 {
		return list
	}
	// The units in reach along an axis are those below its far end, and not below its near one.
	x, centre := &g.index, g.rules.Board.Axes(place)
	near0, far0 := x.ends(0, int(centre[0]), radius)
	near1, far1 := x.ends(1, int(centre[1]), radius)
	for word := range x.words {
		sets := x.below[word:]
		set := sets[far0] & sets[far1] &^ (sets[near0] | sets[near1]) & g.partyWord(p, word)
		if set == 0 {
			continue
		}
		if x.last[2]-x.first[2] > 1 { // squares have no third axis
			near2, far2 := x.ends(2, int(centre[2]), radius)
			set &= sets[far2] &^ sets[near2]
		}
		list = appendSet(list, word, set)
	}
	return list
}

// ends finds in below the two sets that bound a stretch of an axis.
func (x *index) ends(axis, centre, radius int) (near, far int) {
	centre += x.first[axis]
	return max(centre-radius, x.first[axis]) * x.words, min(centre+radius+1, x.last[axis]) * x.words
}

// within is near for either measure.
func (g *Game) within(list []Unit, p party, place Place, radius int, m Measure) []Unit {
	board := g.rules.Board
	if m == InZones || board.Split == 1 || radius < 0 {
		return g.near(list, p, place, radius)
	}
	kept := len(list)
	list = g.near(list, p, place, (radius+board.Split-1)/board.Split)
	for _, u := range list[kept:] {
		if board.Distance(place, g.units[u].at, InSquares) <= radius {
			list[kept] = u
			kept++
		}
	}
	return list[:kept]
}

// EnemiesNear appends the units of other sides within radius zones of a place.
func (g *Game) EnemiesNear(list []Unit, side int, place Place, radius int) []Unit {
	return g.near(list, party{side, true}, place, radius)
}

// UnitsAt appends the units on a square or in a zone.
func (g *Game) UnitsAt(list []Unit, p Place) []Unit {
	if g.index.crowd[p] == 0 {
		return list
	}
	return g.within(list, everyone, p, 0, InSquares)
}

// IsEmpty reports whether no unit stands on a square or in a zone.
func (g *Game) IsEmpty(p Place) bool { return g.index.crowd[p] == 0 }
