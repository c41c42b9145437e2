package kernel

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/internal/board"
)

// Advance is a zone that a group can reach, with what the rest of the way to a goal would cost.
type Advance struct {
	Zone Place
	Left int
}

// farAway is the cost of the way from a zone that terrain cuts off.
const farAway = MaxInt

// Approach appends the zones that units can reach and that bring them nearer a goal, nearest first.
// It also gives the cost of the whole way, or -1 if there is none. Beyond this move only terrain counts, not units.
func (g *Game) Approach(list []Advance, units []Unit, goal Place, m *Movement) (advances []Advance, now int) {
	board := g.rules.Board
	field := g.wayField(units, board.Zone(goal), m)
	now = farAway
	for _, u := range units {
		if g.At(u) != Nowhere {
			now = min(now, int(field[board.Zone(g.At(u))]))
		}
	}
	if now == farAway {
		return list, -1
	}
	start, r := len(list), g.Reach(units, m)
	for slot := range r.zones {
		if r.zones[slot].steps <= 0 {
			continue
		}
		if zone := r.window.Zone(slot); int(field[zone]) < now && g.seat(units, r.closed, zone, r.zones[slot].paved, nil, nil) {
			list = append(list, Advance{zone, int(field[zone])})
		}
	}
	slices.SortStableFunc(list[start:], func(a, b Advance) int {
		return cmp.Or(cmp.Compare(a.Left, b.Left), cmp.Compare(board.Crow(a.Zone, goal), board.Crow(b.Zone, goal)))
	})
	return list, now
}

// wayField gives each zone's cost of getting to the goal, over ground that is open to all the units.
func (g *Game) wayField(units []Unit, goal Place, m *Movement) []int32 {
	var closed uint64
	for _, u := range units {
		closed |= g.closedTo(u)
	}
	r, w := g.rules, g.goingFor(m, []uint64{closed}, g.barredTo(units))
	field := w.ways[goal]
	if field == nil {
		r.meter(16 * r.Board.Zones())
		if r.goingBytes += 4 * r.Board.Zones(); r.goingBytes > maxGoingBytes {
			r.goings, w.ways = nil, nil
		}
		if field = w.flood(g, goal); w.ways == nil {
			w.ways = map[Place][]int32{}
		}
		w.ways[goal] = field
	}
	return field
}

// flood spreads outward from the goal, which counts as open whatever its ground.
func (w *going) flood(g *Game, goal Place) []int32 {
	b, open := g.rules.Board, *w.entering(g, goal)
	open.cost, open.roadCost = max(open.cost, 1), cmp.Or(open.roadCost, int32(w.movement.RoadStep), 1)
	field := slices.Repeat([]int32{farAway}, b.Zones())
	field[goal] = 0
	for queue := []Place{goal}; len(queue) > 0; queue = queue[1:] {
		to := queue[0]
		for way, from := range b.Neighbours(to) {
			if from == Nowhere {
				continue
			}
			cost := w.leaving(g, from)[board.Opposite(way)]
			if to == goal {
				cost = w.stepCost(g, from, board.Opposite(way), &open)
			}
			if total := int64(field[to]) + int64(cost); cost > 0 && total < int64(field[from]) {
				field[from], queue = int32(total), append(queue, from)
			}
		}
	}
	return field
}
