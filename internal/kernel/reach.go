package kernel

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/internal/board"
	"github.com/sandtable/sandtable/internal/words/prose"
)

// Reach is where a group can get to. It is good until the game is next asked for one.
type Reach struct {
	version  uint64
	movement *Movement
	units    []Unit
	closed   []uint64
	halts    []*Halt
	// wary is how far off an enemy may be, and yet halt the group.
	wary int

	board     *Board
	allowance int
	// window numbers the zones that the allowance could cover.
	window board.Window
	zones  []reached
	queue  []Place
}

type reached struct {
	// steps is -1 until the zone is reached.
	steps                           int32
	from                            Place
	surveyed, blocked, halts, paved bool
}

// Steps is the least that it costs to get to p's zone, or -1 if that is out of reach.
func (r *Reach) Steps(p Place) int {
	if slot := r.window.Slot(p); slot >= 0 {
		return int(r.zones[slot].steps)
	}
	return -1
}

// ByRoad reports whether the last step into p's zone can be along a road.
func (r *Reach) ByRoad(p Place) bool {
	slot := r.window.Slot(p)
	return slot >= 0 && r.zones[slot].paved
}

// Path lists the zones entered on a cheapest way to p's zone, which must be in reach.
func (r *Reach) Path(p Place) []Place {
	var path []Place
	for slot := r.window.Slot(p); r.zones[slot].steps > 0; slot = r.window.Slot(r.zones[slot].from) {
		path = append(path, r.window.Zone(slot))
	}
	slices.Reverse(path)
	return path
}

// keptReaches is how many groups' reaches a game remembers.
const keptReaches = 4

// Reach works out where units can go together, from whichever of their zones is nearer.
func (g *Game) Reach(units []Unit, m *Movement) *Reach {
	for _, r := range g.reaches {
		if r.version == g.version && r.movement == m && slices.Equal(r.units, units) && !g.Uncached {
			return r
		}
	}
	// The oldest leaves the cache while it is refilled, as stats may run hooks that ask for another.
	var r *Reach
	if len(g.reaches) >= keptReaches {
		r = g.reaches[0]
		g.reaches = slices.Delete(g.reaches, 0, 1)
	} else {
		r = &Reach{}
	}
	g.explore(r, units, m, g.allowance(units, m))
	g.reaches = append(g.reaches, r)
	return r
}

// Survey is Reach with another allowance, such as one that covers the map. The caller keeps it.
func (g *Game) Survey(units []Unit, m *Movement, allowance int) *Reach {
	r := &Reach{}
	g.explore(r, units, m, allowance)
	return r
}

func (g *Game) allowance(units []Unit, m *Movement) int {
	least := MaxInt
	for _, u := range units {
		least = min(least, g.amount(&m.Allowance, u))
	}
	return least
}

// Destinations appends the zones, other than one that they all stand in, that units can reach and fit into.
func (g *Game) Destinations(list []Place, units []Unit, m *Movement) []Place {
	r := g.Reach(units, m)
	g.rules.meter(len(r.zones)/8 + len(r.queue)*len(units))
	for slot, zone := range r.window.Zones {
		if r.zones[slot].steps < 0 {
			continue
		}
		stays := r.zones[slot].steps == 0 && !slices.ContainsFunc(units, func(u Unit) bool { return r.board.Zone(g.At(u)) != zone })
		if !stays && g.seat(units, r.closed, zone, r.zones[slot].paved, nil, nil) {
			list = append(list, zone)
		}
	}
	return list
}

func (g *Game) explore(r *Reach, units []Unit, m *Movement, allowance int) {
	r.version, r.movement, r.board, r.allowance = g.version, m, g.rules.Board, allowance
	r.units, r.closed, r.halts = append(r.units[:0], units...), g.closures(r.closed[:0], units), r.halts[:0]
	r.window, r.zones, r.queue, r.wary = board.Window{}, r.zones[:0], r.queue[:0], 0
	if allowance < 0 || slices.ContainsFunc(units, func(u Unit) bool { return g.At(u) == Nowhere }) {
		return
	}
	for i := range m.Halts {
		if slices.ContainsFunc(units, func(u Unit) bool { return g.Matches(u, m.Halts[i].Mover) }) {
			r.halts, r.wary = append(r.halts, &m.Halts[i]), max(r.wary, m.Halts[i].Within)
		}
	}
	r.frame(g)
	w := g.goingFor(m, r.closed, g.barredTo(units))
	for next := 0; next < len(r.queue); next++ {
		r.stepFrom(g, w, r.queue[next])
	}
	g.rules.meter(len(r.zones)/4 + len(r.queue)*(8+2*len(units)))
}

// frame sizes the window, and starts from each mover's zone.
func (r *Reach) frame(g *Game) {
	for _, u := range r.units {
		if zone := r.board.Zone(g.At(u)); !slices.Contains(r.queue, zone) {
			r.queue = append(r.queue, zone)
		}
	}
	r.window = r.board.Window(r.queue, r.allowance)
	r.zones = zeroed(r.zones, r.window.Len())
	for i := range r.zones {
		r.zones[i].steps = -1
	}
	for _, zone := range r.queue {
		r.zones[r.window.Slot(zone)].steps = 0
	}
}

func (r *Reach) stepFrom(g *Game, w *going, here Place) {
	start := &r.zones[r.window.Slot(here)]
	spent, allowance := start.steps, int32(r.allowance)
	if spent >= allowance || spent > 0 && start.halts {
		return
	}
	neighbours, roads := r.board.Neighbours(here), g.roads.items[here]
	for way, cost := range w.leaving(g, here) {
		total := spent + cost
		if spent == 0 && r.movement.AlwaysOne {
			total = min(total, allowance)
		}
		if cost == 0 || total > allowance {
			continue
		}
		there, paved := neighbours[way], roads&(1<<way) != 0
		z := &r.zones[r.window.Slot(there)]
		if !paved && z.steps >= 0 && z.steps <= spent+1 {
			continue
		}
		if !z.surveyed {
			r.survey(g, there, z)
		}
		if z.blocked {
			continue
		}
		z.paved = z.paved || paved && z.steps != 0
		if z.steps < 0 || total < z.steps {
			z.steps, z.from = total, here
			r.queue = append(r.queue, there)
		}
	}
}

// survey looks at the enemies about a zone.
func (r *Reach) survey(g *Game, zone Place, z *reached) {
	if z.surveyed = true; r.wary == 0 && g.IsEmpty(zone) {
		return
	}
	var buffer [16]Unit
	enemies := g.near(buffer[:0], party{g.Info(r.units[0]).Side, true}, zone, r.wary)
	if len(enemies) == 0 {
		return
	}
	z.blocked = r.movement.Blocked != nil && r.meets(g, zone, &Halt{Enemy: r.movement.Blocked}, enemies) != NoUnit
	for _, halt := range r.halts {
		z.halts = z.halts || r.meets(g, zone, halt, enemies) != NoUnit
	}
}

// meets finds, among some enemies, one that the halt is about.
func (r *Reach) meets(g *Game, zone Place, halt *Halt, enemies []Unit) Unit {
	for _, enemy := range enemies {
		if r.board.Distance(g.At(enemy), zone, InZones) > halt.Within {
			continue
		}
		if g.Matches(enemy, halt.Enemy) && (halt.sight == nil || g.Blocker(r.board.Zone(g.At(enemy)), zone, halt.sight).IsNil()) &&
			(halt.Arc == "" || g.Facing(enemy) >= 0 && r.board.Arc(r.board.Zone(g.At(enemy)), g.Facing(enemy), zone) == halt.Arc) {
			return enemy
		}
	}
	return NoUnit
}

// outOfReach says why units cannot get to p.
func (g *Game) outOfReach(units []Unit, m *Movement, p Place) string {
	board, allowance := g.rules.Board, g.allowance(units, m)
	slowest := units[slices.IndexFunc(units, func(u Unit) bool { return g.amount(&m.Allowance, u) == allowance })]
	limit := fmt.Sprintf("the limit is %d", allowance)
	if m.Allowance.stat != nil {
		limit = fmt.Sprintf("%s has a %s of %d", g.Info(slowest).ID, m.Allowance.Stat, max(allowance, 0))
	}
	distance := MaxInt
	for _, u := range units {
		if g.At(u) == Nowhere {
			return g.Info(u).ID + " is not on the board"
		}
		distance = min(distance, board.Distance(g.At(u), p, InZones))
	}
	if distance > allowance {
		return fmt.Sprintf("it is %s away, and %s", prose.Count(distance, board.Noun(InZones)), limit)
	}
	if problem := g.barringEdge(units, p); problem != "" {
		return problem + ", and " + limit
	}
	whole := g.Survey(units, m, 4*(board.Width+board.Height))
	if steps := whole.Steps(p); steps >= 0 {
		return fmt.Sprintf("the shortest open way takes %d, and %s", steps, limit)
	}
	if problem := g.closedProblem(units, board.Zone(p), false); problem != "" {
		return problem
	}
	there := g.near(nil, party{g.Info(units[0]).Side, true}, p, 0)
	if enemy := whole.meets(g, board.Zone(p), &Halt{Enemy: m.Blocked}, there); m.Blocked != nil && enemy != NoUnit {
		return g.Info(enemy).ID + " holds it"
	}
	return "terrain or the enemy bars every way there"
}
