package appraise

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/internal/kernel"
)

// Wants is what makes one place better than another for a group. Its first unit stands for all.
type Wants struct {
	// Pull is the worth of each step of the way to Goal, until StandOff are left.
	Goal     kernel.Place
	Pull     float64
	StandOff int
	// Prizes are for ending in a zone, and Ground for each kind of terrain.
	Prizes []Prize
	Ground []float64
	// Stake is lost in the proportion of the Threats to those and the unit's hp together.
	Threats *Blows
	Stake   float64
	// KeepOff, unless 0, rules out a move to within so many zones of an enemy who takes room.
	KeepOff int
	// Blows, if set, rules out the places from which none could be dealt, and adds the Worth of the best.
	Blows *Blows
	Worth Worth
	// Company is the worth of each of two friends who take room, in or next to the zone.
	Company float64
}

// Prize is what a zone is worth.
type Prize struct {
	Zone  kernel.Place
	Worth float64
}

// Position is a square, and any blow that could be dealt from it.
type Position struct {
	Square kernel.Place
	Target kernel.Unit
	Blow   *Blow
}

// Positions gives the best square of each zone in a group's reach, best first.
// A zone is looked at closely only when the most that it could be worth has come to the top.
type Positions struct {
	Wants
	// Work counts the cases that have been looked at.
	Work int
	// Staying is what the first unit's own square is worth, without any blow.
	Staying float64

	g       *kernel.Game
	units   []kernel.Unit
	ways    []int32
	menaces []menace
	chances []chance
	stops   []kernel.Stop
	heap    ranked[prospect]
}

type prospect struct {
	Position
	stop  int
	exact bool
}

// chance is a blow that the first unit might move to deal.
type chance struct {
	target stand
	blow   *Blow
	worth  float64
	kills  bool
	// span is the blow's greatest distance for this unit.
	span int
}

// Survey starts afresh, and uses again what p has allocated. All the units must be on the board.
func (p *Positions) Survey(g *kernel.Game, units []kernel.Unit, m *kernel.Movement, wants Wants) {
	*p = Positions{
		Wants: wants, g: g, units: append(p.units[:0], units...), stops: g.Stops(p.stops[:0], units, m),
		menaces: p.menaces[:0], chances: p.chances[:0], heap: ranked[prospect]{p.heap.items[:0]},
	}
	board, leader, here, radius := g.Rules().Board, units[0], g.At(units[0]), 0
	for _, stop := range p.stops {
		radius = max(radius, board.Axes(here).To(board.Axes(stop.Zone)))
	}
	if p.Goal != kernel.Nowhere {
		if p.ways = g.WaysTogether(units, p.Goal, m); p.ways[board.Zone(here)] == kernel.NoWay {
			p.ways = nil
		}
	}
	if p.Threats != nil {
		p.menaces = menaces(g, p.menaces, leader, here, radius, p.Threats, nil)
	}
	if p.Blows != nil {
		p.findChances(radius)
	}
	p.Staying = p.zoneWorth(board.Zone(here)) + p.companyAt(here) + p.squareWorth(here, kernel.NoUnit)
	for i, stop := range p.stops {
		if most, ok := p.mostAt(stop); ok {
			p.heap.add(most, prospect{stop: i})
		}
	}
	p.heap.arrange()
	p.Work += len(p.stops)*(1+len(p.chances)/4) + len(p.menaces)
}

// findChances lists them best first. A run ends beside its target, so that is where its risk is counted.
func (p *Positions) findChances(radius int) {
	g, leader := p.g, p.units[0]
	here := g.Rules().Board.Axes(g.At(leader))
	var buffer [64]kernel.Unit
	var priced [64]price
	targets := enemies(g, buffer[:0], leader, g.At(leader), radius+p.Blows.Within)
	prices := append(priced[:0], make([]price, len(targets))...)
	for i := range p.Blows.List {
		b := &p.Blows.List[i]
		if !g.Matches(leader, b.By) {
			continue
		}
		damage, span, reach := b.Damage.of(g, leader), b.Within, radius
		if b.Range != nil {
			span = min(span, g.Stat(leader, b.Range).Int()+b.Beyond)
		}
		if b.Run {
			reach = 0
		}
		for n, target := range targets {
			at, hp := g.At(target), float64(g.HP(target))
			if here.To(g.Rules().Board.Axes(at)) <= reach+span && !b.covers(g, at) && g.Matches(target, b.Against) && prices[n].ask(p.Worth, target) {
				c := chance{stand{unit: target, at: at}, b, prices[n].of(b, damage, hp), damage >= hp, span}
				if b.Run {
					c.worth += p.squareWorth(at, c.victim())
				}
				p.chances = append(p.chances, c)
			}
		}
	}
	slices.SortStableFunc(p.chances, func(a, b chance) int { return cmp.Compare(b.worth, a.worth) })
}

func (c *chance) victim() kernel.Unit {
	if c.kills {
		return c.target.unit
	}
	return kernel.NoUnit
}

// nearEnough is a quick test, of a zone or a square.
func (c *chance) nearEnough(board *kernel.Board, from kernel.Place, steps int) bool {
	distance := board.Axes(from).To(board.Axes(c.target.at))
	if c.blow.Measure != kernel.InZones && distance <= c.span {
		distance = board.Distance(from, c.target.at, c.blow.Measure)
	}
	return distance <= c.span && (!c.blow.Run || distance+steps <= c.span && distance >= c.blow.Least)
}

// Slight reasons settle ties: the straighter line to the goal, and the shorter move.
const straighter, shorter = 1e-3, 1e-5

func (p *Positions) zoneWorth(zone kernel.Place) (worth float64) {
	if p.ways != nil {
		left := max(int(p.ways[zone]), p.StandOff)
		worth = -float64(p.Pull * float64(left))
		if left > p.StandOff {
			crow := float64(p.g.Rules().Board.Crow(zone, p.Goal))
			worth -= float64(float64(p.Pull*straighter) * (crow / (crow + 1000)))
		}
	}
	for _, prize := range p.Prizes {
		if prize.Zone == zone {
			worth += prize.Worth
		}
	}
	return worth
}

const mostCompany = 2

func (p *Positions) companyAt(place kernel.Place) float64 {
	if p.Company == 0 {
		return 0
	}
	var buffer [32]kernel.Unit
	friends := 0
	for _, u := range p.g.Units(buffer[:0], &kernel.Search{Side: p.g.Info(p.units[0]).Side, Near: place, Within: 1}) {
		if p.g.Size(u) > 0 && blocks(u.Value(), p.units) {
			friends++
		}
	}
	return float64(p.Company * float64(min(friends, mostCompany)))
}

func (p *Positions) groundAt(square kernel.Place) float64 {
	if p.Ground == nil {
		return 0
	}
	return p.Ground[p.g.TerrainIndex(square)]
}

func (p *Positions) squareWorth(square kernel.Place, killed kernel.Unit) float64 {
	p.Work += 1 + len(p.menaces)/2
	threat := total(p.g, p.menaces, stand{unit: p.units[0], at: square}, p.units, killed)
	if threat <= 0 {
		return p.groundAt(square)
	}
	return p.groundAt(square) - float64(p.Stake*(threat/(threat+float64(p.g.HP(p.units[0])))))
}

// mostAt is no less than what any square of a zone is worth.
func (p *Positions) mostAt(stop kernel.Stop) (most float64, ok bool) {
	board, ground, blow := p.g.Rules().Board, 0.0, 0.0
	if p.Blows != nil {
		i := slices.IndexFunc(p.chances, func(c chance) bool { return c.nearEnough(board, stop.Zone, stop.Steps) })
		if i < 0 {
			return 0, false
		}
		blow = p.chances[i].worth
	}
	for _, square := range board.Squares(stop.Zone) {
		ground = max(ground, p.groundAt(square))
	}
	return p.zoneWorth(stop.Zone) + ground + blow + float64(mostCompany*max(p.Company, 0)) - float64(shorter*float64(stop.Steps)), true
}

// bestChance is nil if no blow can be dealt from there.
func (p *Positions) bestChance(from stand) *chance {
	p.Work += len(p.chances) / 2
	for i := range p.chances {
		c := &p.chances[i]
		if c.nearEnough(p.g.Rules().Board, from.at, from.steps) && c.blow.spans(p.g, from.at, c.target.at) && c.blow.lands(p.g, from, c.target, p.units) {
			return c
		}
	}
	return nil
}

func (p *Positions) tooClose(zone kernel.Place) bool {
	var buffer [16]kernel.Unit
	for _, enemy := range enemies(p.g, buffer[:0], p.units[0], zone, p.KeepOff) {
		if p.g.Size(enemy) > 0 {
			return true
		}
	}
	return false
}

// examine finds the best square of a zone, other than the one that the first unit is on.
func (p *Positions) examine(stop kernel.Stop) (best Position, most float64, ok bool) {
	g, leader := p.g, p.units[0]
	if p.KeepOff > 0 && p.tooClose(stop.Zone) {
		return best, 0, false
	}
	for _, square := range g.Rules().Board.Squares(stop.Zone) {
		if square == g.At(leader) || !g.HasRoom(square, leader) {
			continue
		}
		here, worth := Position{Square: square, Target: kernel.NoUnit}, 0.0
		if p.Blows == nil {
			worth = p.squareWorth(square, kernel.NoUnit)
		} else if c := p.bestChance(stand{leader, square, stop.Steps}); c == nil {
			continue
		} else if here.Target, here.Blow, worth = c.target.unit, c.blow, c.worth; !c.blow.Run {
			worth += p.squareWorth(square, c.victim())
		}
		if (!ok || worth > most) && g.Seats(p.units, square, stop.ByRoad) {
			best, most, ok = here, worth, true
		}
	}
	if ok {
		most += p.zoneWorth(stop.Zone) + p.companyAt(stop.Zone) - float64(shorter*float64(stop.Steps))
	}
	return best, most, ok
}

// Next gives the best position that is left, and what it gains on Staying, if that is more than least.
func (p *Positions) Next(least float64) (_ Position, gain float64, ok bool) {
	for len(p.heap.items) > 0 && p.heap.items[0].worth-p.Staying > least {
		top := &p.heap.items[0]
		if top.item.exact {
			best := p.heap.pop()
			return best.item.Position, best.worth - p.Staying, true
		}
		if top.item.Position, top.worth, top.item.exact = p.examine(p.stops[top.item.stop]); top.item.exact {
			p.heap.sink(0)
		} else {
			p.heap.pop()
		}
	}
	return Position{}, 0, false
}
