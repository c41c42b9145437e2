package kernel

import (
	"slices"

	"github.com/sandtable/sandtable/internal/board"
)

// going is the ground as some movers find it: what each step costs them, whatever their allowance and the enemy.
// It is worked out as it is needed, and serves every game that has the same map.
type going struct {
	goingKey
	// closed has the terrain that is closed to each kind of mover.
	closed []uint64
	pages  []*[zonesPerPage]footing
	// ways has, by goal, each zone's cost of getting there.
	ways map[Place][]int32
}

// goingKey tells a map that play has changed by its own copy of the ground, roads and edges.
type goingKey struct {
	movement             *Movement
	kinds                [4]uint64
	barred               uint64
	ground, roads, edges *uint8
}

// footing is one zone's going. A cost of 0 forbids the step.
type footing struct {
	// steps is what it costs to leave by each way, and cost and roadCost what entering takes.
	steps           [board.Ways]int32
	cost, roadCost  int32
	priced, stepped bool
}

const (
	zonesPerPage = 64
	// maxGoingBytes bounds, roughly, what a rule set keeps.
	maxGoingBytes = 8 << 20
)

// goingFor takes the terrain that is closed to each mover, and the edges that are closed to any.
func (g *Game) goingFor(m *Movement, closed []uint64, barred uint64) *going {
	var buffer [8]uint64
	kinds := buffer[:0]
	for _, terrain := range closed {
		if !slices.Contains(kinds, terrain) {
			kinds = append(kinds, terrain)
		}
	}
	r, key := g.rules, goingKey{movement: m, barred: barred, ground: g.ground.pin(), roads: g.roads.pin(), edges: g.edges.pin()}
	for i := range key.kinds {
		key.kinds[i] = kinds[min(i, len(kinds)-1)]
	}
	kept := len(kinds) <= len(key.kinds) && !g.Uncached
	if known := r.goings[key]; known != nil && kept {
		return known
	}
	w := &going{goingKey: key, closed: slices.Clone(kinds), pages: make([]*[zonesPerPage]footing, r.Board.Zones()/zonesPerPage+1)}
	if kept {
		if r.goingBytes += r.Board.Places() + len(g.edges.items) + 256; r.goings == nil || r.goingBytes > maxGoingBytes {
			r.goings, r.goingBytes = map[goingKey]*going{}, 0
		}
		r.goings[key] = w
	}
	return w
}

// entering gives a zone's footing, with what it takes to enter.
func (w *going) entering(g *Game, zone Place) *footing {
	page := &w.pages[zone/zonesPerPage]
	if *page == nil {
		*page = new([zonesPerPage]footing)
		g.rules.goingBytes += 44 * zonesPerPage
	}
	f := &(*page)[zone%zonesPerPage]
	if !f.priced {
		f.priced, f.cost = true, w.entryCost(g, zone, false)
		if g.roads.items[zone] != 0 {
			if f.roadCost = w.entryCost(g, zone, true); f.roadCost > 0 && w.movement.RoadStep > 0 {
				f.roadCost = int32(w.movement.RoadStep)
			}
		}
	}
	return f
}

// leaving gives what each step out of a zone costs.
func (w *going) leaving(g *Game, zone Place) *[board.Ways]int32 {
	f := w.entering(g, zone)
	if !f.stepped {
		f.stepped = true
		for way, next := range g.rules.Board.Neighbours(zone) {
			if next != Nowhere {
				f.steps[way] = w.stepCost(g, zone, way, w.entering(g, next))
			}
		}
	}
	return &f.steps
}

// entryCost is the dearest of the movers' cheapest ways into a zone, or 0 if it is closed to any.
func (w *going) entryCost(g *Game, zone Place, byRoad bool) int32 {
	dearest := 0
	for _, closed := range w.closed {
		closed, cheapest := g.rules.lifted(closed, byRoad), 0
		for _, square := range g.rules.Board.Squares(zone) {
			terrain := g.ground.items[square]
			if cost := w.movement.steps[terrain]; closed&(1<<terrain) == 0 && (cheapest == 0 || cost < cheapest) {
				cheapest = cost
			}
		}
		if cheapest == 0 {
			return 0
		}
		dearest = max(dearest, cheapest)
	}
	return int32(dearest)
}

// stepCost is what the ground asks for the step by a way from a zone, which leads to one with that footing.
func (w *going) stepCost(g *Game, from Place, way int, to *footing) int32 {
	cost, paved := to.cost, g.roads.items[from]&(1<<way) != 0
	if paved {
		cost = to.roadCost
	}
	if cost == 0 {
		return 0
	}
	var extra int
	if flanks := g.rules.Board.Shape.Flanks(way); flanks != nil {
		extra = w.cornering(g, from, flanks, paved)
	} else {
		extra = w.crossing(g, from, way, paved)
	}
	if extra >= uncrossable {
		return 0
	}
	return int32(min(int(cost)+extra, MaxInt))
}

// uncrossable is what crossing a closed edge costs.
const uncrossable = MaxInt + 1

// crossing is what the edge on a way out of a zone adds to a step. A road's own rate, if it has one, takes that in.
func (w *going) crossing(g *Game, from Place, way int, paved bool) int {
	edge, barred := g.edgeAt(from, way), w.barred
	if paved {
		barred &^= g.rules.edgeClosures.openByRoad << 1
	}
	switch {
	case barred&(1<<edge) != 0:
		return uncrossable
	case edge == 0 || paved && w.movement.RoadStep > 0:
		return 0
	}
	return w.movement.crossings[edge-1]
}

// cornering is the cheaper way round the corner that a diagonal step passes, each of which crosses two sides.
func (w *going) cornering(g *Game, from Place, flanks []int, paved bool) int {
	cheapest := uncrossable
	for i, way := range flanks {
		by := g.rules.Board.Neighbours(from)[way]
		if paved || w.movement.Squeeze || w.entering(g, by).cost > 0 {
			if cheapest = min(cheapest, w.crossing(g, from, way, paved)+w.crossing(g, by, flanks[1-i], paved)); cheapest == 0 {
				break
			}
		}
	}
	return cheapest
}

// StepCost is what the ground asks of u for one step between two places, whatever its allowance and the enemy.
// It is 0 within a zone, and -1 if the zones are no neighbours or the ground forbids the step.
func (g *Game) StepCost(u Unit, from, to Place, m *Movement) int {
	b := g.rules.Board
	if from, to = b.Zone(from), b.Zone(to); from == to {
		return 0
	}
	if way := b.Way(from, to); way >= 0 {
		if cost := g.goingFor(m, []uint64{g.closedTo(u)}, g.barredTo([]Unit{u})).leaving(g, from)[way]; cost > 0 {
			return int(cost)
		}
	}
	return -1
}
