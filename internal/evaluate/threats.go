package evaluate

import "github.com/sandtable/sandtable/internal/kernel"

// tally keeps the hardest blows at one unit, hardest first.
type tally [4]float64

func (t *tally) add(hp float64) {
	for i := range t {
		if hp > t[i] {
			t[i], hp = hp, t[i]
		}
	}
}

// likely is what they take if the enemy has other things to do as well.
func (t *tally) likely() float64 { return t[0] + mul(0.6, t[1]) + mul(0.3, t[2]) }

// utmost is what they take if it has not.
func (t *tally) utmost(attacks int) (hp float64) {
	for _, blow := range t[:min(attacks, len(t))] {
		hp += blow
	}
	return hp
}

// blow is one that a unit could strike in its next go.
type blow struct {
	by, at *piece
	hp     float64
}

// effect scales a unit's blows for a target and the terrain under it.
func (p *piece) effect(target *piece, terrain int) float64 {
	return p.against[target.index] * p.cover[terrain] * p.might / target.heft
}

// threat is the hp that p could take in its next go at a distance in squares.
func (p *piece) threat(squares int) float64 {
	last := len(p.Threats) - 1
	switch {
	case squares < len(p.Blows) && p.shift < 0:
		return max(p.Blows[squares], at(p.Threats, squares-p.shift))
	case squares > last+p.shift:
		return 0
	case p.shift == 0:
		return p.Threats[squares]
	}
	return max(at(p.Threats, squares), at(p.Threats, squares-p.shift))
}

func at(table []float64, i int) float64 {
	if i < 0 || i >= len(table) {
		return 0
	}
	return table[i]
}

// reach is the zones within which p is a threat.
func (e *Evaluator) reach(p *piece) int {
	return (max(len(p.Threats)+p.shift, len(p.Blows)) - 2 + e.board.Split) / e.board.Split
}

// guard is the fighter on p's square, who would have to fall first; or p itself.
func (e *Evaluator) guard(g *kernel.Game, p *piece) *piece {
	if !p.fights {
		var buffer [8]kernel.Unit
		for _, u := range g.UnitsAt(buffer[:0], p.at) {
			if friend := &e.pieces[u]; friend.fights && friend.camp == p.camp {
				return friend
			}
		}
	}
	return p
}

// threats plays the next go in outline, and then the one after, with those who are likely to be left.
func (e *Evaluator) threats(g *kernel.Game) (total float64) {
	for n, camp := range [2]int{e.first(), 1 - e.first()} {
		if e.fear[camp] == 0 {
			continue
		}
		taken, peril, _ := e.reply(g, camp)
		total += mul(signs[camp], mul(e.fear[camp]*e.future, taken)+mul(e.perilWeight(camp), peril))
		for i := range e.pieces {
			if p := &e.pieces[i]; n == 0 && p.worst[0] > 0 {
				p.lives = 1 - mul(min(e.Doom, 1), min((p.taken+p.worst.likely())/(2*p.hp), 1))
			}
		}
	}
	return total
}

// first is the camp that strikes next.
func (e *Evaluator) first() int {
	if e.Next {
		return ours
	}
	return theirs
}

// perilWeight is what it counts that a camp could take a vital unit. If its enemy moves first, that is only a nuisance.
func (e *Evaluator) perilWeight(camp int) float64 {
	switch {
	case e.fear[camp] == 0:
		return 0
	case camp == e.first():
		return e.Vital
	}
	return e.Quarry
}

// peril rises steeply as the blows at a vital unit's guard near its hp. At 1 it is as good as lost.
// For one with a single hp, any blow may be the end.
func peril(blows, hp float64) float64 {
	share := blows / hp
	if hp <= 1 {
		return clamp(2*share, 0, 1) + mul(0.04, min(share, 5))
	}
	ramp := clamp((share-0.55)/0.6, 0, 1)
	return mul(0.9*ramp, ramp) + mul(0.04, min(share, 5))
}

// margin is the least peril of a vital unit that is its own guard, within a zone of an enemy's threats. Two orders
// together, such as a charge that wins ground and then a move, may reach further than any that were tried alone.
func (e *Evaluator) margin(g *kernel.Game, p, guard *piece, place kernel.Place) float64 {
	if guard != p || p.fights {
		return 0
	}
	const farthest = 8
	for _, u := range e.near(g, 1-p.camp, place, farthest) {
		foe := &e.pieces[u]
		if foe.fights && foe.threat(max(e.board.Distance(foe.zone, place, kernel.InSquares)-e.board.Split, 1)) > 0 {
			return e.Margin
		}
	}
	return 0
}

// isolation scales the blows at a unit in a zone. They count for more the fewer friends are by to avenge it.
func (e *Evaluator) isolation(g *kernel.Game, p *piece, zone kernel.Place, help float64) float64 {
	const within, half = 2, 3
	if p.camp == e.first() {
		return 1 // it has a go in which to get away
	}
	for _, u := range e.near(g, p.camp, zone, within) {
		if friend := &e.pieces[u]; friend != p && friend.fights {
			help += mul(friend.heft, 1+friend.hardest) / float64(max(e.board.Distance(zone, friend.zone, kernel.InZones), 1))
		}
	}
	return 1 + e.Isolation/(1+help/half)
}

// mostRounds bounds the blows that are chosen one by one. The rest count as exposure.
const mostRounds = 6

// reply plays a camp's next go in outline: each attack goes where it then takes most.
// It gives the worth taken, the peril to vital units, and what the least of the attacks takes.
func (e *Evaluator) reply(g *kernel.Game, camp int) (taken, perils, least float64) {
	for i := range e.pieces {
		p := &e.pieces[i]
		p.taken, p.worst, p.struck = 0, tally{}, p.at != kernel.Nowhere && e.guard(g, p) != p
	}
	e.blows = e.blows[:0]
	for i := range e.pieces {
		p := &e.pieces[i]
		if p.camp != camp || !p.fights || p.at == kernel.Nowhere {
			continue
		}
		for _, u := range e.near(g, 1-camp, p.zone, e.reach(p)) {
			target := &e.pieces[u]
			if hp := mul(p.lives*p.threat(e.board.Distance(p.zone, target.at, kernel.InSquares)), p.effect(target, target.terrain)); hp > 0 && !target.struck {
				hp = mul(hp, e.openness(g, p, target.at))
				e.blows = append(e.blows, blow{p, target, hp})
				target.worst.add(hp)
			}
		}
	}
	for i := range e.pieces {
		if p := &e.pieces[i]; p.camp != camp && p.at != kernel.Nowhere {
			if p.worst[0] > 0 {
				p.stake = e.isolation(g, p, p.zone, 0)
				taken += mul(e.Exposure*p.stake, p.loss(p.worst.likely()))
			}
			if p.vital {
				guard := e.guard(g, p)
				perils += max(peril(guard.worst.utmost(e.Attacks), guard.hp), e.margin(g, p, guard, p.at))
			}
		}
	}
	e.charge(mostRounds * len(e.blows) / 2)
	for range min(e.Attacks, mostRounds) {
		var best *blow
		least = 0
		for i := range e.blows {
			if b := &e.blows[i]; !b.by.struck {
				gain := b.at.loss(b.at.taken + b.hp)
				if b.at.taken > 0 {
					gain -= b.at.loss(b.at.taken)
				}
				if gain = mul(gain, b.at.stake); gain > least {
					best, least = b, gain
				}
			}
		}
		if best == nil {
			break
		}
		best.by.struck, best.at.taken, taken = true, best.at.taken+best.hp, taken+least
	}
	return taken, perils, least
}
