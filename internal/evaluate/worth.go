package evaluate

import (
	"cmp"
	"math"

	"github.com/sandtable/sandtable/internal/kernel"
)

// Parts add up to a position's worth, before any modifier.
type Parts struct{ Armies, Points, Gauges, Threats, Stance float64 }

// Worth is what g is worth to the side, in hp. It runs hooks.
func (e *Evaluator) Worth(g *kernel.Game) (worth float64, parts Parts) {
	switch winner := g.Result().Winner; {
	case g.Over() && winner == kernel.NoSide:
	case g.Over() && winner == e.Side:
		worth = e.Victory
	case !g.Playing(e.Side):
		worth = -e.Victory
	default:
		e.survey(g)
		threats := e.threats(g) // first, as the doomed count for less towards the objectives
		parts = Parts{mul(e.future, e.armies()), e.points(g), e.gauges(g), threats, e.stance(g)}
		worth = parts.Armies + parts.Points + parts.Gauges + parts.Threats + parts.Stance
	}
	if g.Rules().IsModified(Value) {
		worth = e.modified(g, worth)
	}
	return worth, parts
}

// modified passes a worth through the modifiers. One may count on a unit that an imagined position has lost, far ahead
// of anything that its author has seen. It is then taken to add what it last did.
func (e *Evaluator) modified(g *kernel.Game, worth float64) float64 {
	hundredths := kernel.Int(int(clamp(math.Round(100*worth), -kernel.MaxInt, kernel.MaxInt)))
	err := g.Guard(func() { hundredths = g.Value(Value, kernel.SideIndex(e.Side), hundredths, nil) })
	if err == nil {
		e.added = float64(hundredths.Int())/100 - worth
		return float64(hundredths.Int()) / 100
	}
	for u := range kernel.Unit(g.UnitCount()) {
		if g.Status(u) == kernel.Eliminated && g.Quiet { // as every copy is
			return worth + e.added
		}
	}
	panic(err)
}

// Trial is what some runs of an order came to.
type Trial struct {
	Runs int
	// Mean is their worth, and Spent the side's points that they used.
	Mean, Spent float64
	// Error is the standard error of Mean. A single chance is spread evenly over the runs, and so counts as having none.
	Error float64
	// Last is the position after the last run.
	Last      *kernel.Game
	LastWorth float64
}

// Weigh plays an order on copies of g. It fails as Apply does.
func (e *Evaluator) Weigh(g *kernel.Game, o kernel.Order, runs int, luck uint64, prefer kernel.Preferences) (t Trial, err error) {
	var squares float64
	var chances int
	if failed := g.Guard(func() {
		t.Last, chances, err = g.Foresee(o, runs, luck, prefer, func(after *kernel.Game) {
			t.LastWorth, _ = e.Worth(after)
			t.Runs, t.Mean, squares = t.Runs+1, t.Mean+t.LastWorth, squares+mul(t.LastWorth, t.LastWorth)
			t.Spent += float64(g.AllPoints(e.Side) - after.AllPoints(e.Side))
		})
	}); failed != nil || err != nil {
		return t, cmp.Or(failed, err)
	}
	n := float64(t.Runs)
	if t.Mean, t.Spent = t.Mean/n, t.Spent/n; chances > 1 && t.Runs > 1 {
		t.Error = math.Sqrt(max(squares/n-mul(t.Mean, t.Mean), 0) / (n - 1))
	}
	return t, nil
}

// loss is the worth that p loses to blows that take so many hp on average.
// Half its bonus goes as it is worn down, and half when it falls.
func (p *piece) loss(hp float64) float64 {
	share := 1.0
	if hp < p.hp {
		share = hp / p.hp
	}
	return mul(p.heft*share, p.hp+mul(p.bonus/2, p.hp/p.full+share))
}

func (e *Evaluator) armies() (total float64) {
	stakes := [2]float64{ours: clamp(e.Caution, 0, 1), theirs: -1}
	for i := range e.pieces {
		if p := &e.pieces[i]; p.hp > 0 && p.at == kernel.Nowhere {
			total += mul(stakes[p.camp]*e.Reserve, p.loss(p.hp))
		} else if p.hp > 0 {
			total += mul(stakes[p.camp], p.loss(p.hp))
		}
	}
	return total
}

// stance is what the side's own units gain by where they stand and face, apart from any fight.
func (e *Evaluator) stance(g *kernel.Game) (total float64) {
	for i := range e.pieces {
		switch p := &e.pieces[i]; {
		case p.camp != ours:
		case p.hp == 0 && p.home != kernel.Nowhere:
			total += min(e.posted(g, p, e.board.Zone(p.home)), 0) // falling is no way to get nearer
		case p.at == kernel.Nowhere:
			total += e.unlured(p)
		default:
			total += e.posted(g, p, p.zone) + e.facing(g, p, p.zone, g.Facing(kernel.Unit(i)))
		}
	}
	return total
}

// unlured is the stance of a reserve, which is worse than any on the board.
func (e *Evaluator) unlured(p *piece) float64 {
	if len(e.Lures) == 0 || !p.fights {
		return 0
	}
	return mul(-e.Lure*p.heft*(p.full+e.Unit), float64(e.board.Width+e.board.Height))
}

// errand is what p's best errand is worth from a zone, or 0 if it has none.
func (e *Evaluator) errand(p *piece, zone kernel.Place) (best float64) {
	for n, errand := range e.Errands {
		if errand.Side == e.Side && errand.Type == p.of {
			best = max(best, errand.Worth/(1+e.way(p, zone, len(e.fronts)+n)*p.stride/(2*e.Nearness)))
		}
	}
	return best
}

// posted draws a unit to its errand; or else a fighter to the nearest lure, and a harmless one to those whom it may be helping.
func (e *Evaluator) posted(g *kernel.Game, p *piece, zone kernel.Place) float64 {
	if worth := e.errand(p, zone); worth > 0 {
		return worth
	}
	if !p.fights {
		const helped, sought = 4, 6
		near, nearest := 0, sought
		for _, u := range e.near(g, ours, zone, sought-1) {
			if friend := &e.pieces[u]; friend.fights {
				distance := e.board.Distance(zone, friend.zone, kernel.InZones)
				if nearest = min(nearest, distance); distance <= 1 {
					near++
				}
			}
		}
		if nearest < sought {
			return mul(e.Company, float64(min(near, helped)+sought)-mul(0.5, float64(nearest)))
		}
	}
	if len(e.Lures) == 0 {
		return 0
	}
	nearest, lure := math.Inf(1), kernel.Nowhere
	for goal := len(e.goals) - len(e.Lures); goal < len(e.goals); goal++ {
		if way := e.way(p, zone, goal); way < nearest {
			nearest, lure = way, e.goals[goal]
		}
	}
	if e.Hunt && p.angled && nearest < p.standoff { // the angle now matters more
		const closer = 0.1 // as something may be in the way
		nearest = p.standoff - mul(closer, p.standoff-nearest)
	}
	const straighter = 0.03 // of two equal ways, it takes the one that is shorter as the crow flies
	return mul(-e.Lure*p.heft*(p.full+e.Unit), nearest+mul(straighter, math.Sqrt(float64(e.board.Crow(zone, lure)))/float64(e.board.Split)))
}

// near lists a camp's units within some zones of a place. The list is good until the next call.
func (e *Evaluator) near(g *kernel.Game, camp int, place kernel.Place, zones int) []kernel.Unit {
	e.nearby = g.Units(e.nearby[:0], &kernel.Search{Side: e.Side, Enemies: camp == theirs, Near: place, Within: zones})
	return e.nearby
}

// gauged is the gauges' worth while the armies and the objectives are as a mark says.
type gauged struct {
	mark  uint64
	worth float64
}

// gauges counts for more the nearer each is to its limit.
func (e *Evaluator) gauges(g *kernel.Game) float64 {
	if len(e.Gauges) == 0 {
		return 0
	}
	mark := uint64(1)
	for i := range e.pieces {
		mark = 1_000_003*mark + uint64(e.pieces[i].hp)
	}
	for n := range e.fronts {
		mark = 1_000_003*mark + uint64(g.Owner(n)+1)
	}
	if mark == e.gauged.mark {
		return e.gauged.worth
	}
	total := 0.0
	for side := range g.Rules().Sides {
		if !g.Playing(side) {
			continue
		}
		for _, gauge := range g.PeekFigures(kernel.HookGauge, side) {
			share := clamp(float64(gauge.Value)/float64(max(gauge.Limit, 1)), 0, 1)
			total += mul(signs[e.campOf(side)]*e.Gauges[gauge.Label], mul(e.Gauge, share*share*share)+mul(e.Brink, e.risk(share)))
		}
	}
	e.gauged = gauged{mark, total}
	return total
}

// risk is roughly the chance that a gauge goes on from a share to its limit. With few goes left, it must be very near.
func (e *Evaluator) risk(share float64) float64 {
	chance := 1.0
	for range 3 + 72/(2+e.Goes[ours]+e.Goes[theirs]) {
		chance *= share
	}
	return chance
}

func (e *Evaluator) campOf(side int) int {
	if side == e.Side {
		return ours
	}
	return theirs
}

// lead is the side's score less the best of its enemies'.
func (e *Evaluator) lead(g *kernel.Game) float64 {
	scores := [2]float64{math.Inf(-1), math.Inf(-1)}
	for side := range g.Rules().Sides {
		if g.Playing(side) {
			score := 0.0
			for _, line := range g.PeekFigures(kernel.HookScore, side) {
				score += float64(line.Value)
			}
			scores[e.campOf(side)] = max(scores[e.campOf(side)], score)
		}
	}
	if math.IsInf(scores[theirs], 0) {
		return scores[ours]
	}
	return scores[ours] - scores[theirs]
}
