// Package evaluate puts a worth on a position, and guesses which orders would raise it. It knows no game:
// an opponent tells it what each type of unit can do, and what each thing counts for.
package evaluate

import (
	"math"
	"slices"

	"github.com/sandtable/sandtable/internal/kernel"
)

// Value is the value through whose modifiers every worth passes, in hundredths.
const Value = "evaluation"

// Weights say what each thing counts for, in hp unless they are shares. docs/evaluator.md explains each.
type Weights struct {
	Victory, Unit, Blow, Harmless, Reserve, Future, Gauge    float64
	Threat, Exposure, Chance, Vital, Quarry, Doom, Isolation float64
	Nearness, Inertia, Certainty, WalkIn, Spread             float64
	Garrison, Frailty, Margin, Brink                         float64
	Lure, Company, Facing, Aim                               float64
}

// DefaultWeights stand in for those that an opponent leaves out.
var DefaultWeights = Weights{
	Victory: 300, Unit: 1.1, Blow: 0.42, Harmless: 2, Reserve: 0.85, Future: 0.2, Gauge: 20,
	Threat: 0.28, Exposure: 0.22, Isolation: 1.5, Chance: 0.18, Doom: 0.5, Vital: 24, Quarry: 4,
	Nearness: 2.8, Inertia: 3, Certainty: 0.1, WalkIn: 0.5, Spread: 0.08, Garrison: 0.5, Frailty: 1, Margin: 0.25,
	Lure: 0.015, Company: 0.08, Facing: 0.1,
}

// Arm is what a type of unit can do. One with no Blows is harmless.
type Arm struct {
	// Blows is the hp that it takes where it stands, and Threats with a move first, by the squares from its zone to its target.
	Blows, Threats []float64
	// Against scales them by the target's type, Cover by the target's terrain, and Sides by its own side.
	Against map[*kernel.UnitType]float64
	Cover   map[*kernel.Terrain]float64
	Sides   map[int]float64
	// Styles, if any, say more exactly what it would take with a given order, or from a given place.
	Styles []Style
	// Pace is the zones that it covers in a go, unless a movement's allowance says.
	Pace float64
	// Straight says that it strikes at a distance only along a row, a column or a diagonal of zones.
	Straight bool
	// Run says that it crosses the zones on that line, so that a fighter or closed ground in one stops it.
	Run bool
}

// Model is what holds for a whole battle.
type Model struct {
	Weights
	Arms map[*kernel.UnitType]*Arm
	// Heft tells apart, by id, units that count for more or less than their hp.
	Heft map[string]float64
	// Objectives has what each is worth to each side, in points. Scored says that the score already counts those that are held.
	Objectives [][kernel.MaxSides]float64
	Scored     bool
	Errands    []Errand
	// Point is the worth of a point, and Swing is the points that are at stake.
	Point, Swing float64
	// Gauges is 1, by label, where a side wants to reach the limit, and -1 where it does not.
	Gauges map[string]float64
	// Stationary has the actions that name a place, but do not take their actors there.
	Stationary map[*kernel.Action]bool
	// Surcharges has the points that an action's questions usually spend, besides its cost.
	Surcharges map[*kernel.Action]float64
	// Attacks is how many a side makes in a go.
	Attacks int
}

// Errand is a place that is worth something to a side if a unit of some type gets there.
type Errand struct {
	Side  int
	Type  *kernel.UnitType
	At    kernel.Place
	Worth float64
}

// Outlook is what holds for one decision.
type Outlook struct {
	Side int
	// Next says that Side strikes next, and not its enemy.
	Next bool
	// Goes counts those that Side, and then its enemy, have still to begin.
	Goes [2]int
	// Lures are where its army is drawn to from any distance. Hunt says that they are enemies, who need only be in range.
	Lures []kernel.Place
	Hunt  bool
	// Vitals has the ids of the units whose loss is defeat.
	Vitals map[string]bool
	// Caution scales what it fears and, below 1, what its own units count for.
	Caution float64
}

// The two camps.
const (
	ours = iota
	theirs
)

var signs = [2]float64{ours: 1, theirs: -1}

// Evaluator judges the positions that may follow from one. It is for one goroutine.
type Evaluator struct {
	*Model
	Outlook
	root  *kernel.Game
	board *kernel.Board
	// future is how much the armies still matter, and fear how much each camp's blows do.
	future float64
	fear   [2]float64
	// added is what the modifiers last added to a worth.
	added float64
	// slope is what a point was worth when the first guess was made.
	slope float64
	// goals has the zone of each objective, then of each errand, and then of each lure.
	goals []kernel.Place

	pieces []piece
	kinds  map[*kernel.UnitType]*kind
	sorts  []*kind
	ground *kernel.Game

	gauged  gauged
	fronts  []front
	blows   []blow
	nearby  []kernel.Unit
	terrain []*kernel.Terrain
}

// kind is an Arm made ready for one Evaluator.
type kind struct {
	*Arm
	of              *kernel.UnitType
	index           int
	hardest, mettle float64
	against, cover  []float64
	ways            [][]int32
	// standoff is the most zones from which it strikes almost as hard as it can.
	standoff float64
	// angled says that some of its styles depend on a facing.
	angled bool
}

// piece is a unit: what is fixed, and then what it is in the position last surveyed.
type piece struct {
	*kind
	unit              kernel.Unit
	info              *kernel.UnitInfo
	gait              *kernel.Movement
	camp              int
	fights, vital     bool
	heft, bonus, full float64
	speed, stride     float64
	// might scales its blows.
	might float64
	// shift is the squares by which its threats reach further than its type's.
	shift int
	// home is where it was first seen.
	home kernel.Place

	at, zone  kernel.Place
	hp, taken float64
	terrain   int
	// lives is the share of it that is likely to outlast the next go.
	lives float64
	// stake scales the blows at it, as isolation does.
	stake  float64
	worst  tally
	struck bool
	// beset counts the side's units that are next to it, where they can still be joined in a later phase's fight.
	beset int
}

// New makes an Evaluator for what may follow from g.
func New(g *kernel.Game, m *Model, o Outlook) *Evaluator {
	r := g.Rules()
	e := &Evaluator{Model: m, Outlook: o, root: g, ground: g, board: r.Board, terrain: r.Terrain, kinds: map[*kernel.UnitType]*kind{}, future: 1}
	for n := range m.Objectives {
		e.goals = append(e.goals, e.board.Zone(r.Objectives[n].At))
		e.future = min(mul(m.Future, 1+float64(o.Goes[ours])), 1)
	}
	for _, errand := range m.Errands {
		e.goals = append(e.goals, e.board.Zone(errand.At))
	}
	for _, lure := range o.Lures {
		e.goals = append(e.goals, e.board.Zone(lure))
	}
	e.fronts = make([]front, len(m.Objectives))
	e.fear = [2]float64{ours: m.Chance, theirs: m.Threat * o.Caution}
	if o.Next {
		e.fear = [2]float64{ours: m.Threat, theirs: m.Chance * o.Caution}
	}
	for camp, goes := range o.Goes {
		if goes == 0 {
			e.fear[camp] = 0
		}
	}
	e.survey(g)
	e.weighMettle()
	return e
}

// weighMettle finds how much each kind's hp count for in holding ground: less, if it suffers more than others at close quarters.
func (e *Evaluator) weighMettle() {
	for _, k := range e.sorts {
		suffered, usual := 0.0, 0.0
		for _, foe := range e.sorts {
			suffered, usual = suffered+mul(at(foe.Blows, 1), foe.against[k.index]), usual+at(foe.Blows, 1)
		}
		if usual > 0 {
			k.mettle = 1 / clamp(1+mul(e.Frailty, suffered/usual-1), 1, 4)
		}
	}
}

// mul is a product that is never fused with a sum, which would round differently on some processors.
func mul(a, b float64) float64 { return float64(a * b) }

func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	} else if x > high {
		return high
	}
	return x
}

func (e *Evaluator) charge(steps int) {
	if meter := e.root.Rules().Meter; meter != nil {
		meter(steps)
	}
}

// survey reads where each unit is in g, and what it has left.
func (e *Evaluator) survey(g *kernel.Game) {
	if !g.SharesGround(e.ground) {
		e.ground = g
		for _, k := range e.sorts {
			k.ways = nil
		}
	}
	n := g.UnitCount()
	e.charge(2 * n)
	e.pieces = slices.Grow(e.pieces, max(n-len(e.pieces), 0))[:n]
	for i := range e.pieces {
		p, u := &e.pieces[i], kernel.Unit(i)
		if p.info != g.Info(u) {
			*p = e.muster(g, u)
		}
		p.at, p.hp, p.lives = g.At(u), float64(g.HP(u)), 1
		if g.Status(u) == kernel.Eliminated || !g.Playing(p.info.Side) {
			p.hp = 0
		}
		if p.at != kernel.Nowhere {
			p.zone, p.terrain = e.board.Zone(p.at), g.TerrainIndex(p.at)
			if p.ways == nil {
				p.ways = e.waysFor(g, u, p.gait)
			}
		}
	}
}

func (e *Evaluator) muster(g *kernel.Game, u kernel.Unit) piece {
	info := g.Info(u)
	p := piece{
		kind: e.kindOf(info.Type), unit: u, info: info, home: g.At(u), gait: g.Gait(u),
		heft: 1, full: float64(max(g.MaxHP(u), g.HP(u), 1)), vital: e.Vitals[info.ID],
	}
	if info.Side != e.Side {
		p.camp = theirs
	}
	if heft, ok := e.Heft[info.ID]; ok {
		p.heft = heft
	}
	p.might = p.heft * scale(p.Sides, info.Side)
	p.fights, p.bonus, p.speed = len(p.Blows) > 0, e.Harmless, max(p.Pace, 1)
	if p.fights {
		const turnsAhead = 4
		p.bonus = e.Unit + mul(e.Blow*p.hardest*scale(p.Sides, info.Side), min(float64(e.Goes[ours])+0.5, turnsAhead))
	}
	if p.gait != nil {
		usual, now := g.Allowances(u, p.gait)
		p.speed = float64(max(usual, now))
		p.shift = e.board.Split * int(clamp(p.speed-p.Pace, -p.Pace, 2))
	}
	p.stride = 2 / (1 + math.Sqrt(max(p.speed, 1)))
	return p
}

func (e *Evaluator) kindOf(t *kernel.UnitType) *kind {
	if k := e.kinds[t]; k != nil {
		return k
	}
	k := &kind{Arm: e.Arms[t], of: t, index: len(e.sorts), mettle: 1}
	if k.Arm == nil {
		k.Arm = &Arm{Blows: []float64{0.5, 0.5}, Threats: []float64{0.5, 0.5, 0.5}, Pace: 1}
	}
	for _, hp := range k.Blows {
		k.hardest = max(k.hardest, hp)
	}
	for squares, hp := range k.Blows {
		if hp > 0 && hp >= 0.6*k.hardest {
			k.standoff = float64((squares + e.board.Split - 1) / e.board.Split)
		}
	}
	k.angled = slices.ContainsFunc(k.Styles, func(s Style) bool { return len(s.Arcs) > 0 || s.Aspect != Any })
	for _, terrain := range e.terrain {
		k.cover = append(k.cover, scale(k.Cover, terrain))
	}
	for _, other := range e.sorts {
		k.against, other.against = append(k.against, scale(k.Against, other.of)), append(other.against, scale(other.Against, t))
	}
	k.against = append(k.against, scale(k.Against, t))
	e.kinds[t], e.sorts = k, append(e.sorts, k)
	return k
}

func scale[K comparable](factors map[K]float64, key K) float64 {
	if factor, ok := factors[key]; ok {
		return factor
	}
	return 1
}

// mostWayCells bounds the floods for one type of unit. Further goals are taken to lie over open ground.
const mostWayCells = 200_000

func (e *Evaluator) waysFor(g *kernel.Game, u kernel.Unit, gait *kernel.Movement) [][]int32 {
	ways := make([][]int32, len(e.goals))
	for n, goal := range e.goals {
		if n*e.board.Zones() < mostWayCells {
			ways[n] = g.Ways(u, goal, gait)
		}
	}
	return ways
}

// cutOff is added to the distance of a goal to which there is no way, so that a unit still closes up to the obstacle.
const cutOff = 8

// way is what it costs p to get from a zone to a goal.
func (e *Evaluator) way(p *piece, from kernel.Place, goal int) float64 {
	extra := 0
	if p.ways != nil && p.ways[goal] != nil {
		if cost := p.ways[goal][from]; cost != kernel.NoWay {
			return float64(cost)
		}
		extra = cutOff
	}
	return float64(e.board.Distance(from, e.goals[goal], kernel.InZones) + extra)
}
