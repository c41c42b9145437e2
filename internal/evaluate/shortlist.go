package evaluate

import (
	"cmp"
	"slices"

	"github.com/sandtable/sandtable/internal/kernel"
)

// Wanted says which orders a Shortlist is drawn from.
type Wanted struct {
	// Units, if any, keeps the orders in which one of them acts.
	Units []kernel.Unit
	// Target, unless NoUnit, keeps the attacks on that enemy, and the sallies that would bear on it.
	Target kernel.Unit
	// Free keeps those that cost nothing, Paid those that cost something, and InPlace those that name no place.
	// Fielded leaves out the reserves.
	Free, Paid, InPlace, Fielded bool
	// Most is the length of each list. Wild is how many orders of any kind are added to Others by lot.
	Most, Wild int
	Luck       uint64
}

// Idea is an order with a guess at what it gains.
type Idea struct {
	kernel.Order
	Gain float64
	Cost int
	// Target is the enemy that it strikes, or comes to bear on; or NoUnit.
	Target kernel.Unit
}

// Shortlist has the orders that promise most for each point, best first.
type Shortlist struct {
	// Attacks name an enemy. Sallies are moves that bring one within a blow, and count it. Moves do not.
	Attacks, Sallies, Moves []Idea
	// Others cannot be guessed at, and are drawn by lot.
	Others []Idea
}

// batch is how many units' orders are listed at a time. An army's other units wait until these have none.
const batch = 48

// Shortlist looks for the side's good orders in g, without listing them all. It runs hooks.
func (e *Evaluator) Shortlist(g *kernel.Game, w Wanted) Shortlist {
	if g.Over() || g.Question() != nil || g.ToAct() != e.Side {
		return Shortlist{}
	}
	f := finder{guesser: e.guesser(g), Wanted: w}
	ranks := f.ranks()
	query := kernel.Query{Unit: kernel.NoUnit, InPlace: w.InPlace, Focus: &kernel.Focus{Free: w.Free}}
	if len(w.Units) == 1 {
		query.Unit = w.Units[0]
	}
	for from := 0; from == 0 || from < len(ranks) && len(f.Attacks)+len(f.Sallies)+len(f.Moves) == 0; from += batch {
		query.Focus.Leads = func(u kernel.Unit) bool {
			if f.pieces[u].at == kernel.Nowhere && (w.Fielded || w.Target != kernel.NoUnit) {
				return false
			}
			return (ranks == nil || ranks[u] >= from && ranks[u] < from+batch) && (len(w.Units) < 2 || slices.Contains(w.Units, u))
		}
		query.Focus.Places = f.places
		for _, o := range g.List(nil, query) {
			f.consider(o)
		}
		if w.Wild > 0 && from == 0 {
			query.Focus.Places = nil
			f.wild = slices.DeleteFunc(g.List(nil, query), func(o kernel.Order) bool { return o.Action.Verb == "end" })
		}
	}
	f.Attacks, f.Sallies, f.Moves = f.best(f.Attacks, false), f.best(f.Sallies, true), f.best(f.Moves, true)
	f.Sallies, f.Moves = f.onSquares(f.Sallies, true), f.onSquares(f.Moves, false)
	for _, o := range slices.Concat(f.draw(f.others, w.Most), f.draw(f.wild, w.Wild)) {
		f.Others = append(f.Others, Idea{Order: o, Cost: f.cost(o), Target: kernel.NoUnit})
	}
	return f.Shortlist
}

type finder struct {
	*guesser
	Wanted
	Shortlist
	others, wild []kernel.Order
	call         kernel.Call
}

// ranks numbers the side's units, those nearest the enemy first; or is nil if they make one batch.
func (f *finder) ranks() []int {
	var units []kernel.Unit
	for i := range f.pieces {
		if p := &f.pieces[i]; p.camp == ours && p.hp > 0 {
			units = append(units, kernel.Unit(i))
		}
	}
	if len(units) <= batch || len(f.Units) > 0 {
		return nil
	}
	const jitter = 3 // so that the rear ranks have their turn
	ranks := make([]int, len(f.pieces))
	for _, u := range units {
		for at := f.pieces[u].at; at != kernel.Nowhere && ranks[u] < 16 && len(f.near(f.g, theirs, at, ranks[u])) == 0; {
			ranks[u] += 1 + ranks[u]/2
		}
		ranks[u] = 100*ranks[u] + kernel.Below(kernel.Mix(f.Luck, uint64(u)), 100*jitter)
	}
	slices.SortStableFunc(units, func(a, b kernel.Unit) int { return ranks[a] - ranks[b] })
	for rank, u := range units {
		ranks[u] = rank
	}
	return ranks
}

// places tries the best place to stay on, and the best to strike from.
func (f *finder) places(soFar *kernel.Order, places []kernel.Place, try func(kernel.Place) (legal, more bool)) {
	if len(places) == 0 {
		return
	}
	// One try shows whether these actors can go anywhere, and spares the guesses if not.
	tried := []kernel.Place{places[kernel.Below(kernel.Mix(f.Luck, uint64(places[0])), len(places))]}
	var one [8]kernel.Unit
	legal, more := try(tried[0])
	if !more || len(soFar.Actors(one[:0])) == 0 {
		return
	}
	if f.Stationary[soFar.Action] {
		for _, place := range places {
			if more && place != tried[0] && len(f.enemiesAt(nil, place)) > 0 {
				_, more = try(place)
			}
		}
		return
	}
	f.take(soFar)
	verdicts, merits := []bool{legal}, make([]float64, len(places))
	for _, strikes := range [2]bool{false, true} {
		for i, place := range places {
			merits[i] = f.merit(f.aim(f.spot(place), place), strikes)
		}
		const mostTries = 8
		wanted := 1
		if len(f.Units) > 0 || strikes {
			wanted = min(f.Most, 2)
		}
		for tries := 0; wanted > 0 && tries < mostTries; tries++ {
			i := slices.Index(merits, slices.Max(merits))
			if i < 0 || merits[i] == useless {
				break
			}
			merits[i] = useless
			n := slices.Index(tried, places[i])
			if n < 0 {
				if legal, more = try(places[i]); !more {
					return
				}
				n, tried, verdicts = len(tried), append(tried, places[i]), append(verdicts, legal)
			}
			if verdicts[n] {
				wanted--
			}
		}
	}
}

const useless = -1e18

func (f *finder) merit(s spot, strikes bool) float64 {
	switch {
	case strikes && s.blow > 0:
		return s.worth + s.blow
	case !strikes && s.worth > 0 && f.Target == kernel.NoUnit:
		return s.worth
	}
	return useless
}

// aim turns a spot's blow on the wanted target, if there is one.
func (f *finder) aim(s spot, place kernel.Place) spot {
	if f.Target != kernel.NoUnit {
		foe, p := &f.pieces[f.Target], f.movers[0]
		if s.blow, s.target = 0, foe; foe.at != kernel.Nowhere {
			s.blow = f.struck(foe, mul(f.sally(p, f.board.Zone(place), Any, foe), p.effect(foe, foe.terrain)))
		}
	}
	return s
}

func (f *finder) consider(o kernel.Order) {
	if f.Paid && f.cost(o) == 0 {
		return
	}
	var buffer [8]kernel.Unit
	place, _ := o.Destination()
	targets := o.Targets(buffer[:0])
	if f.Stationary[o.Action] && place != kernel.Nowhere {
		targets, place = f.enemiesAt(targets, place), kernel.Nowhere
	}
	if slices.ContainsFunc(targets, func(u kernel.Unit) bool { return f.g.Known(u) == kernel.Hidden }) {
		return // it is only guessed to be there
	}
	if len(targets) > 0 {
		if f.Target == kernel.NoUnit || slices.Contains(targets, f.Target) {
			f.Attacks = append(f.Attacks, Idea{Order: o, Gain: f.attack(&o, targets), Target: targets[0]})
		}
		return
	}
	if place == kernel.Nowhere || len(o.Actors(buffer[:0])) == 0 {
		if o.Action.Verb != "end" {
			f.others = append(f.others, o)
		}
		return
	}
	f.take(&o)
	s := f.aim(f.spot(place), place)
	if from := f.movers[0].at; from != kernel.Nowhere {
		if heading := f.heading(&o, from, place); heading != Any {
			s = f.turned(s, place, heading, f.Target)
		}
	}
	if gain := f.merit(s, false); gain != useless {
		f.Moves = append(f.Moves, Idea{Order: o, Gain: gain, Target: kernel.NoUnit})
	}
	if gain := f.merit(s, true); gain != useless {
		f.Sallies = append(f.Sallies, Idea{Order: o, Gain: gain, Target: s.target.unit})
	}
}

func (f *finder) enemiesAt(list []kernel.Unit, place kernel.Place) []kernel.Unit {
	return f.g.Units(list, &kernel.Search{Side: f.Side, Enemies: true, Near: place, Measure: kernel.InSquares})
}

func (f *finder) cost(o kernel.Order) int {
	f.g.Describe(&f.call, o)
	cost, _ := f.call.Price()
	return cost + int(f.Surcharges[o.Action])
}

func rate(idea Idea) float64 {
	const free = 0.1
	if idea.Gain < 0 {
		return idea.Gain
	}
	return idea.Gain / (float64(max(idea.Cost, 0)) + free)
}

// best prices the ideas that may make the list, and keeps those that do. If varied, it has few for each leader.
func (f *finder) best(ideas []Idea, varied bool) []Idea {
	slices.SortStableFunc(ideas, func(a, b Idea) int { return cmp.Compare(b.Gain, a.Gain) })
	ideas = ideas[:min(len(ideas), 12*f.Most)]
	for i := range ideas {
		if !f.Free {
			ideas[i].Cost = f.cost(ideas[i].Order)
		}
	}
	slices.SortStableFunc(ideas, func(a, b Idea) int { return cmp.Compare(rate(b), rate(a)) })
	kept := ideas[:0]
	for _, idea := range ideas {
		var mine, other [8]kernel.Unit
		place, _ := idea.Destination()
		actors, alike := idea.Actors(mine[:0]), 0
		for i := 0; i < len(kept) && varied; i++ {
			if there, _ := kept[i].Destination(); slices.Equal(actors, kept[i].Actors(other[:0])) {
				if alike++; there == place || idea.Target == kernel.NoUnit && len(f.Units) == 0 {
					alike++
				}
			}
		}
		if len(kept) < f.Most && alike < 2 {
			kept = append(kept, idea)
		}
	}
	return kept
}

// onSquares sends a lone mover to the best square of its zone, as listed orders name only the zone.
func (f *finder) onSquares(ideas []Idea, strikes bool) []Idea {
	for i := range ideas {
		idea := &ideas[i]
		zone, arg := idea.Destination()
		if f.take(&idea.Order); f.board.IsSquare(zone) || len(f.movers) > 1 || !f.movers[0].fights {
			continue
		}
		best, most := kernel.Nowhere, useless
		for _, square := range f.board.Squares(zone) {
			merit := f.spot(square).worth
			if strikes {
				merit -= float64(1000 * f.board.Distance(square, f.pieces[idea.Target].at, kernel.InSquares))
			}
			if merit > most && f.g.HasRoom(square, f.actors[0]) && f.g.IsOpen(square, f.actors[0], false) {
				best, most = square, merit
			}
		}
		if f.call.Order = idea.Order; best != kernel.Nowhere && f.call.Set(arg, kernel.PlaceValue(best)) == nil && f.g.Judge(&f.call, false) == nil {
			idea.Order = f.call.Order
		}
	}
	return ideas
}

// draw picks n orders by lot, from each verb in turn.
func (f *finder) draw(orders []kernel.Order, n int) (drawn []kernel.Order) {
	if len(orders) <= n {
		return orders
	}
	var verbs [][]kernel.Order
	for i, o := range orders {
		if i == 0 || o.Action != orders[i-1].Action {
			verbs = append(verbs, nil)
		}
		verbs[len(verbs)-1] = append(verbs[len(verbs)-1], o)
	}
	for turn := kernel.Below(kernel.Mix(f.Luck, 0), len(verbs)); len(drawn) < n; turn++ {
		if left := verbs[turn%len(verbs)]; len(left) > 0 {
			i := kernel.Below(kernel.Mix(f.Luck, uint64(turn)), len(left))
			drawn, left[i] = append(drawn, left[i]), left[len(left)-1]
			verbs[turn%len(verbs)] = left[:len(left)-1]
		}
	}
	return drawn
}
