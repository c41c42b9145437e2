package evaluate

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/internal/kernel"
)

// guesser guesses what a move would gain, from the movers alone. That costs a hundredth of playing it.
type guesser struct {
	*Evaluator
	g *kernel.Game
	// least is what the enemy can take elsewhere in any case, so that offering less hardly matters.
	least float64
	// stakes is what each objective is expected to give, as things stand.
	stakes []float64
	// farthest is the zones within which any unit is a threat.
	farthest int
	// screens has what a fighter in a zone would spare its friends.
	screens map[kernel.Place]float64

	// The rest is about the movers.
	actors  []kernel.Unit
	movers  []*piece
	foes    []*piece
	without []front
	now     float64
	known   map[kernel.Place]spot
}

// spot is what a place offers the movers: its worth to stay on, and the best blow from there.
type spot struct {
	worth, blow float64
	target      *piece
}

func (e *Evaluator) guesser(g *kernel.Game) *guesser {
	e.survey(g)
	s := &guesser{Evaluator: e, g: g, known: map[kernel.Place]spot{}}
	_, _, s.least = e.reply(g, theirs)
	s.findScreens()
	likely := e.contest(g)
	if e.slope == 0 {
		const nudge = 0.25
		lead := e.lead(g) + likely
		e.slope = (e.utility(lead+nudge) - e.utility(lead-nudge)) / (2 * nudge)
	}
	for goal := range e.fronts {
		s.stakes = append(s.stakes, e.expected(&e.fronts[goal], goal))
	}
	for i := range e.pieces {
		p := &e.pieces[i]
		if s.farthest, p.beset = max(s.farthest, e.reach(p)), 0; p.camp == theirs && p.at != kernel.Nowhere && g.Phase() != "" {
			p.beset = len(e.near(g, ours, p.zone, 1))
		}
	}
	return s
}

// take makes an order's actors the movers.
func (s *guesser) take(o *kernel.Order) {
	var buffer [8]kernel.Unit
	actors := o.Actors(buffer[:0])
	if slices.Equal(actors, s.actors) {
		return
	}
	s.actors, s.movers, s.foes, s.now = append(s.actors[:0], actors...), s.movers[:0], s.foes[:0], 0
	s.without = append(s.without[:0], s.fronts...)
	clear(s.known)
	for _, u := range actors {
		s.movers = append(s.movers, &s.pieces[u])
	}
	leader := s.movers[0]
	around, within := leader.at, s.farthest+int(leader.speed)+1
	if around == kernel.Nowhere {
		around, within = 0, s.board.Width+s.board.Height
	}
	for _, u := range s.near(s.g, theirs, around, within) {
		if foe := &s.pieces[u]; s.guard(s.g, foe) == foe {
			s.foes = append(s.foes, foe)
		}
	}
	for _, p := range s.movers {
		if p.at == kernel.Nowhere {
			s.now += s.unlured(p) - mul(s.future*(1-s.Reserve), p.loss(p.hp))
			continue
		}
		for goal := range s.without {
			s.add(&s.without[goal], goal, p, p.zone, -1)
		}
		s.now += s.post(p, p.at, s.guard(s.g, p), nil)
		// A guard that marches off alone leaves its charge to fend for itself.
		var there [8]kernel.Unit
		for _, u := range s.g.UnitsAt(there[:0], p.at) {
			if left := &s.pieces[u]; left.vital && s.guard(s.g, left) == p && !slices.Contains(actors, u) {
				s.now += s.post(left, p.at, p, nil) - s.post(left, p.at, left, nil)
			}
		}
	}
}

// post is what it is worth that one mover stands on a place behind a guard, who may be itself. It notes its best blow from there.
func (s *guesser) post(p *piece, place kernel.Place, guard *piece, best *spot) float64 {
	zone, terrain := s.board.Zone(place), s.g.TerrainIndex(s.board.Squares(place)[0])
	var worst tally
	chance := 0.0
	s.charge(len(s.foes))
	for _, foe := range s.foes {
		if foe.fights && (guard == p || p.vital) {
			if hp := foe.threat(s.board.Distance(foe.zone, place, kernel.InSquares)); hp > 0 {
				worst.add(mul(hp*s.openness(s.g, foe, place), foe.effect(guard, terrain)))
			}
		}
		if !p.fights {
			continue
		}
		if hp := p.threat(s.board.Distance(zone, foe.at, kernel.InSquares)); hp > 0 {
			effect := p.effect(foe, foe.terrain)
			chance = max(chance, foe.loss(hp*effect))
			if now := s.sally(p, zone, Any, foe); now > 0 && best != nil {
				if blow := s.struck(foe, now*effect); blow > best.blow {
					best.blow, best.target = blow, foe
				}
			}
		}
	}
	const crowdedOut = 0.4 // others have chances too, and only some are taken
	worth := s.posted(s.g, p, zone) + mul(s.future*s.fear[ours]*(crowdedOut+s.Exposure), chance)
	if worst[0] > 0 && guard == p {
		loss := mul(p.loss(worst.likely()), s.isolation(s.g, p, zone, float64(len(s.movers)-1)))
		worth -= mul(s.future*s.fear[theirs], max(loss-s.least, mul(0.2, loss))+mul(s.Exposure, loss))
	}
	if p.vital {
		worth -= mul(s.perilWeight(theirs), max(peril(worst.utmost(s.Attacks), guard.hp), s.margin(s.g, p, guard, place)))
	}
	return worth
}

// sally is the blow that p would have left after a move to a zone and a heading.
func (s *guesser) sally(p *piece, zone kernel.Place, heading int, foe *piece) float64 {
	squares := s.board.Distance(zone, foe.at, kernel.InSquares)
	blow := at(p.Blows, squares)
	if blow == 0 || p.at == kernel.Nowhere || p.Straight && !s.board.InLine(zone, foe.zone) {
		return 0
	}
	if p.shift >= 0 && squares+s.board.Split*s.board.Distance(p.zone, zone, kernel.InZones) >= len(p.Threats)+p.shift {
		return 0
	}
	if p.Run && !s.isClear(s.g, p, zone, foe.zone) {
		return 0
	}
	if p.angled {
		blow = s.styled(s.g, p, zone, heading, foe, "")
	}
	if foe.beset > 0 {
		// It is best joined from the far side.
		var buffer [16]kernel.Unit
		apart := 4 // by the square of the distance, in units of that to the foe
		for _, u := range s.g.Units(buffer[:0], &kernel.Search{Side: s.Side, Near: foe.zone, Within: 1}) {
			if u != p.unit {
				apart = min(apart, s.board.Crow(zone, s.pieces[u].zone)/max(s.board.Crow(zone, foe.zone), 1))
			}
		}
		return blow * float64(foe.beset+apart)
	}
	return blow
}

// struck is the worth of a blow that is struck now: what it takes, and the objective or the vital unit that it lays open.
func (s *guesser) struck(foe *piece, hp float64) float64 {
	worth := mul(max(s.future, 0.5), foe.loss(hp))
	for goal := range s.fronts {
		if s.goals[goal] == foe.zone && foe.fights {
			won, lost := s.Evaluator.stakes(goal)
			worth += mul(s.Garrison*s.slope*(won+lost), min(hp/foe.hp, 1)/float64(max(s.fronts[goal].there[theirs], 1)))
		}
	}
	var buffer [8]kernel.Unit
	for _, u := range s.g.UnitsAt(buffer[:0], foe.at) {
		if s.pieces[u].vital {
			chance := min(hp/foe.hp, 1)
			if foe.hp > 1 {
				chance *= chance * chance
			}
			worth += mul(s.Vital/2, chance)
		}
	}
	return worth
}

// spot gives what the movers gain by going to a place.
func (s *guesser) spot(place kernel.Place) spot {
	found, ok := s.known[place]
	if ok {
		return found
	}
	zone := s.board.Zone(place)
	if found.worth = -s.now; slices.ContainsFunc(s.movers, func(p *piece) bool { return p.fights }) {
		found.worth += s.screens[zone]
	}
	for _, p := range s.movers {
		found.worth += s.post(p, place, s.guardAt(p, place), &found)
	}
	for goal, f := range s.without {
		for _, p := range s.movers {
			s.add(&f, goal, p, zone, 1)
		}
		if f.there[ours] > s.fronts[goal].there[ours] && f.there[theirs] == 0 {
			f.owner = 1
		}
		found.worth += mul(s.slope, s.expected(&f, goal)-s.stakes[goal])
	}
	s.known[place] = found
	return found
}

// guardAt is the sturdiest fighter that a harmless mover would find on a place, or take there; or the mover itself.
func (s *guesser) guardAt(p *piece, place kernel.Place) *piece {
	if p.fights {
		return p
	}
	var buffer [16]kernel.Unit
	guard := p
	for _, u := range append(s.g.UnitsAt(buffer[:0], place), s.actors...) {
		if friend := &s.pieces[u]; friend.fights && friend.camp == ours && (guard == p || friend.hp > guard.hp) {
			guard = friend
		}
	}
	return guard
}

// attack guesses what an order that names enemies takes from them.
func (s *guesser) attack(o *kernel.Order, targets []kernel.Unit) (worth float64) {
	var buffer [8]kernel.Unit
	style := o.Action.Verb
	for i := range o.Action.Args {
		if arg := &o.Action.Args[i]; arg.Pick == kernel.PickWord && !o.Arg(i).Equal(arg.Default) {
			style += " " + s.g.Word(o.Arg(i))
		}
	}
	for _, t := range targets {
		foe, hp := &s.pieces[t], 0.0
		if foe.at == kernel.Nowhere {
			continue
		}
		for _, u := range o.Actors(buffer[:0]) {
			if p := &s.pieces[u]; p.at != kernel.Nowhere {
				const unforeseen = 0.2 // the order is legal, so it does something
				squares := s.board.Distance(p.zone, foe.at, kernel.InSquares)
				blow := cmp.Or(s.styled(s.g, p, p.zone, Any, foe, style), at(p.Blows, squares))
				hp += max(mul(blow, p.effect(foe, foe.terrain)), unforeseen)
			}
		}
		worth += s.struck(foe, cmp.Or(hp, 0.5)/float64(len(targets)))
	}
	return worth
}
