package appraise

import (
	"github.com/sandtable/sandtable/internal/kernel"
)

// Strike is a blow that a unit could deal.
type Strike struct {
	Unit, Target kernel.Unit
	Blow         *Blow
}

// Strikes gives them best first.
type Strikes struct {
	g *kernel.Game
	// Work counts the cases that have been looked at.
	Work  int
	blows *Blows
	heap  ranked[candidate]
}

// candidate is a Strike without a pointer, which is quicker to move about.
type candidate struct {
	unit, target kernel.Unit
	blow         int32
}

// price is what Worth said of a target.
type price struct {
	perHP, kill float64
	asked, ok   bool
}

func (p *price) ask(worth Worth, target kernel.Unit) bool {
	if !p.asked {
		p.perHP, p.kill, p.ok = worth(target)
		p.asked = true
	}
	return p.ok
}

func (p *price) of(b *Blow, damage, hp float64) float64 {
	worth := float64(p.perHP * min(damage, hp))
	if damage >= hp {
		worth += p.kill
	}
	return float64(b.Weight*worth) + b.Bonus
}

// worthAStat is how many targets cost as much to price as a range does to work out, which may run Lua.
const worthAStat = 10

// Rank finds the blows that units could deal from where they stand.
func Rank(g *kernel.Game, units []kernel.Unit, blows *Blows, worth Worth) *Strikes {
	s, board := &Strikes{g: g, Work: g.UnitCount() / 8, blows: blows}, g.Rules().Board
	var (
		fewPrices  [128]price
		fewTargets [64]kernel.Unit
		fewFound   [96]entry[candidate]
	)
	prices, found := append(fewPrices[:0], make([]price, g.UnitCount())...), fewFound[:0]
	for _, u := range units {
		at := g.At(u)
		if at == kernel.Nowhere {
			continue
		}
		s.Work += len(blows.List)
		for i := range blows.List {
			b := &blows.List[i]
			if !g.Matches(u, b.By) {
				continue
			}
			targets := enemies(g, fewTargets[:0], u, at, b.Within)
			if s.Work += len(targets); b.Range != nil && len(targets) > worthAStat {
				targets = enemies(g, targets[:0], u, at, min(b.Within, g.Stat(u, b.Range).Int()+b.Beyond))
			}
			for _, target := range targets {
				if there := g.At(target); b.reaches(g, at, there, board.Axes(at).To(board.Axes(there))) && b.mayRun(g, at, there) &&
					!b.covers(g, there) && g.Matches(target, b.Against) && prices[target].ask(worth, target) {
					worth := prices[target].of(b, b.Damage.of(g, u), float64(g.HP(target)))
					found = append(found, entry[candidate]{worth, int32(len(found)), candidate{u, target, int32(i)}})
				}
			}
		}
	}
	s.Work += len(found)
	s.heap.items = append(s.heap.items, found...)
	s.heap.arrange()
	return s
}

// Next gives the best strike that is left, if it is worth more than least.
func (s *Strikes) Next(least float64) (_ Strike, worth float64, ok bool) {
	for len(s.heap.items) > 0 && s.heap.items[0].worth > least {
		top := s.heap.pop()
		s.Work++
		k := Strike{top.item.unit, top.item.target, &s.blows.List[top.item.blow]}
		if k.Blow.lands(s.g, stand{unit: k.Unit, at: s.g.At(k.Unit)}, stand{unit: k.Target, at: s.g.At(k.Target)}, nil) {
			return k, top.worth, true
		}
	}
	return Strike{}, 0, false
}

// menace is a blow that an enemy has ready.
type menace struct {
	from   stand
	blow   *Blow
	amount float64
}

// menaces appends the blows that the enemies within so many zones of a place could aim at u, each enemy's together.
func menaces(g *kernel.Game, list []menace, u kernel.Unit, p kernel.Place, within int, blows *Blows, ignored *kernel.Filter) []menace {
	var buffer [64]kernel.Unit
	for _, enemy := range enemies(g, buffer[:0], u, p, within+blows.Within) {
		if ignored != nil && g.Matches(enemy, ignored) {
			continue
		}
		at := g.At(enemy)
		distance := g.Rules().Board.Axes(p).To(g.Rules().Board.Axes(at)) - within
		for i := range blows.List {
			if b := &blows.List[i]; distance <= b.Within && g.Matches(enemy, b.By) && g.Matches(u, b.Against) {
				list = append(list, menace{stand{unit: enemy, at: at}, b, float64(b.Weight * b.Damage.of(g, enemy))})
			}
		}
	}
	return list
}

// total adds up the heaviest blow of each enemy but one that would land on a unit.
func total(g *kernel.Game, list []menace, on stand, left []kernel.Unit, but kernel.Unit) (sum float64) {
	board, enemy, heaviest, zones := g.Rules().Board, kernel.NoUnit, 0.0, 0
	for i := range list {
		m := &list[i]
		if m.from.unit != enemy {
			sum, enemy, heaviest, zones = sum+heaviest, m.from.unit, 0, board.Axes(m.from.at).To(board.Axes(on.at))
		}
		if m.amount > heaviest && zones <= m.blow.Within && enemy != but && m.blow.reaches(g, m.from.at, on.at, zones) &&
			!m.blow.covers(g, on.at) && m.blow.lands(g, m.from, on, left) {
			heaviest = m.amount
		}
	}
	return sum + heaviest
}

// Threat is the damage that u's enemies could do to it at a place, each with its heaviest blow.
// It leaves out one of them, unless that is NoUnit, and those that a filter matches, unless that is nil.
func Threat(g *kernel.Game, u kernel.Unit, p kernel.Place, blows *Blows, but kernel.Unit, ignored *kernel.Filter) (threat float64, work int) {
	var buffer [32]menace
	list := menaces(g, buffer[:0], u, p, 0, blows, ignored)
	return total(g, list, stand{unit: u, at: p}, []kernel.Unit{u}, but), len(list)
}
