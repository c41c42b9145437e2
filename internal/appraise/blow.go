// Package appraise takes a quick first look at a position for an opponent: who could strike whom, what threatens a
// place, and where a unit would best stand. The opponent describes the blows as data. No veto is asked.
//
// Each product is converted to float64 before it is added, which forbids a fused multiply-add.
package appraise

import (
	"slices"

	"github.com/sandtable/sandtable/internal/kernel"
)

// Figure is a Fixed number or, if that is set, a unit's Stat.
type Figure struct {
	Fixed float64
	Stat  *kernel.Var
}

func (f Figure) of(g *kernel.Game, u kernel.Unit) float64 {
	if f.Stat != nil {
		return float64(g.Stat(u, f.Stat).Int())
	}
	return f.Fixed
}

// Blow is one way in which a unit can hurt an enemy.
type Blow struct {
	Name        string
	By, Against *kernel.Filter
	Damage      Figure
	// Weight scales what it is worth, or threatens. Bonus is then added to its worth.
	Weight, Bonus float64
	// Least and Within bound the distance. So does Range plus Beyond, which is read last, as stats may run Lua.
	Least, Within, Beyond int
	Range                 *kernel.Var
	Measure               kernel.Measure
	Sight                 *kernel.Sight
	// Covered marks, by terrain, the ground on which a target is safe from it.
	Covered []bool
	// Arc, unless "", is that of the target from which it must come.
	Arc string
	// Run makes the striker cross the ground to its target, out of the same Range as any move before it.
	Run bool
}

// Blows is a list of them, with the greatest Within.
type Blows struct {
	List   []Blow
	Within int
}

// Worth says what each hp of a target is worth, and its last besides. It is not ok for one that is to be left alone.
type Worth func(target kernel.Unit) (perHP, kill float64, ok bool)

// stand is a unit where it is, or where it might be after so many steps.
type stand struct {
	unit  kernel.Unit
	at    kernel.Place
	steps int
}

func (b *Blow) spans(g *kernel.Game, from, to kernel.Place) bool {
	distance := g.Rules().Board.Distance(from, to, b.Measure)
	return distance <= b.Within && distance >= b.Least
}

// mayRun is a quick test, of the lie of two places alone.
func (b *Blow) mayRun(g *kernel.Game, from, to kernel.Place) bool {
	return !b.Run || g.Rules().Board.InLine(from, to) || g.OnRoad(from) && g.OnRoad(to)
}

// reaches is spans, given the distance in zones.
func (b *Blow) reaches(g *kernel.Game, from, to kernel.Place, zones int) bool {
	return zones <= b.Within && (b.Measure == kernel.InZones && zones >= b.Least || b.Measure != kernel.InZones && b.spans(g, from, to))
}

func (b *Blow) covers(g *kernel.Game, p kernel.Place) bool {
	return b.Covered != nil && b.Covered[g.TerrainIndex(p)]
}

// lands makes the dearer tests of a blow that spans the distance. Those who have left their places block nothing.
func (b *Blow) lands(g *kernel.Game, from, to stand, left []kernel.Unit) bool {
	board := g.Rules().Board
	if b.Arc != "" && (g.Facing(to.unit) < 0 || board.Arc(to.at, g.Facing(to.unit), from.at) != b.Arc) {
		return false
	}
	var distance int
	if b.Run {
		r := run{g, b.Sight, from.unit, to.at, left}
		length := r.length(board.Zone(from.at), b.Within-from.steps)
		if length < 0 {
			return false
		}
		distance = length + from.steps
	} else if b.Sight != nil && blocks(g.Blocker(from.at, to.at, b.Sight).Value, left) {
		return false
	} else if b.Range != nil {
		distance = board.Distance(from.at, to.at, b.Measure)
	}
	return b.Range == nil || distance <= g.Stat(from.unit, b.Range).Int()+b.Beyond
}

func blocks(obstacle kernel.Value, left []kernel.Unit) bool {
	return !obstacle.IsNil() && !slices.Contains(left, obstacle.Unit())
}

// run looks for a rider's way to a square.
type run struct {
	g      *kernel.Game
	sight  *kernel.Sight
	rider  kernel.Unit
	square kernel.Place
	left   []kernel.Unit
}

// length is that of a clear run in a straight line of zones, or else along a road; or -1.
func (r *run) length(from kernel.Place, most int) int {
	board := r.g.Rules().Board
	goal, distance := board.Zone(r.square), board.Distance(from, r.square, kernel.InZones)
	if distance == 0 {
		return 0
	}
	if distance > most {
		return -1
	}
	if board.InLine(from, goal) {
		way := board.Toward(from, goal)
		zone := board.Neighbours(from)[way]
		for zone != goal && r.passes(zone, false) {
			zone = board.Neighbours(zone)[way]
		}
		if zone == goal && r.g.IsOpen(r.square, r.rider, false) {
			return distance
		}
	}
	if !r.g.OnRoad(from) || !r.g.OnRoad(goal) || !r.g.IsOpen(r.square, r.rider, true) {
		return -1
	}
	return r.byRoad(from, min(most, distance+1))
}

func (r *run) passes(zone kernel.Place, byRoad bool) bool {
	return (r.sight == nil || !blocks(r.g.Obstacle(zone, r.sight), r.left)) && r.g.IsOpen(zone, r.rider, byRoad)
}

// byRoad spreads along the roads, a step at a time.
func (r *run) byRoad(from kernel.Place, most int) int {
	board := r.g.Rules().Board
	var buffer [16]kernel.Place
	var roads [8]kernel.Place
	seen, start := append(buffer[:0], from), 0
	for length := 1; length <= most; length++ {
		front := seen[start:]
		start = len(seen)
		for _, here := range front {
			for _, zone := range r.g.RoadsFrom(roads[:0], here) {
				rest := board.Distance(zone, r.square, kernel.InZones)
				if rest == 0 {
					return length
				}
				if length+rest <= most && !slices.Contains(seen, zone) && r.passes(zone, true) {
					seen = append(seen, zone)
				}
			}
		}
	}
	return -1
}

// enemies appends those of u's enemies who are within so many zones of a place.
func enemies(g *kernel.Game, list []kernel.Unit, u kernel.Unit, p kernel.Place, within int) []kernel.Unit {
	return g.EnemiesNear(list, g.Info(u).Side, p, within)
}

// ranked is a heap, with the greatest worth on top. Of equals, the one that was added first comes first.
type ranked[T any] struct{ items []entry[T] }

type entry[T any] struct {
	worth float64
	rank  int32
	item  T
}

func (e *entry[T]) beats(other *entry[T]) bool {
	return e.worth > other.worth || e.worth == other.worth && e.rank < other.rank
}

// add leaves the heap out of order until arrange.
func (h *ranked[T]) add(worth float64, item T) {
	h.items = append(h.items, entry[T]{worth, int32(len(h.items)), item})
}

func (h *ranked[T]) arrange() {
	for i := len(h.items)/2 - 1; i >= 0; i-- {
		h.sink(i)
	}
}

func (h *ranked[T]) sink(i int) {
	items := h.items
	if i >= len(items) {
		return
	}
	sinking := items[i]
	for child := 2*i + 1; child < len(items); child = 2*i + 1 {
		if child+1 < len(items) && items[child+1].beats(&items[child]) {
			child++
		}
		if !items[child].beats(&sinking) {
			break
		}
		items[i], i = items[child], child
	}
	items[i] = sinking
}

func (h *ranked[T]) pop() entry[T] {
	top, last := h.items[0], len(h.items)-1
	h.items[0], h.items = h.items[last], h.items[:last]
	h.sink(0)
	return top
}
