package kernel

import (
	"math/bits"
	"slices"
)

// Query narrows a listing to one action, to the orders of one unit, or both.
type Query struct {
	Action *Action
	Unit   Unit
	// InPlace leaves out the actions that name a place, and "end".
	InPlace bool
	// Sample, unless zero, picks the values of each action's first argument that are tried.
	Sample Sample
	// Focus, if set, leaves out what its caller has no use for.
	Focus *Focus
}

// Sample picks one in each run of OneIn things, at a place in it that Salt decides.
type Sample struct {
	OneIn int
	Salt  uint64
}

// Has reports whether the n-th thing is picked.
func (s Sample) Has(n int) bool {
	return s.OneIn <= 1 || n%s.OneIn == Below(Mix(s.Salt, uint64(n/s.OneIn)), s.OneIn)
}

// AllOrders is the Query that leaves nothing out.
var AllOrders = Query{Unit: NoUnit}

// Orders lists the legal orders in their plain forms. While a question is open they are its answers.
// Conceding is always legal, and never listed.
func (g *Game) Orders(q Query) (orders []Order, err error) {
	defer g.rescue(g.frame, &err)
	return g.List(nil, q), nil
}

// List is Orders for hooks and opponents. It appends to list.
func (g *Game) List(list []Order, q Query) []Order {
	if g.rules.secrets {
		return g.listAsSeen(list, q)
	}
	return g.listAll(list, q)
}

func (g *Game) listAll(list []Order, q Query) []Order {
	r := g.rules
	if g.open != nil && q.Unit == NoUnit && (q.Action == nil || q.Action == r.answer) {
		for i := range g.open.question.Options {
			list = append(list, r.answerWith(i))
		}
	}
	if g.open != nil || g.over {
		return list
	}
	l := g.takeLister(list, q.Unit)
	l.sample = q.Sample
	l.inPlace, l.focus = q.InPlace, q.Focus
	for _, action := range r.offered {
		if (q.Action == nil || q.Action == action) && (!q.InPlace || action.placeArg < 0) {
			l.list(Order{Action: action}, 0)
		}
	}
	if q.Action == r.end || q.Action == nil && !q.InPlace {
		l.list(Order{Action: r.end}, 0)
	}
	list, l.out, g.lister = l.out, nil, l
	return list
}

// lister walks the tree of an action's arguments. It remembers each hook's verdict for as long
// as the arguments that the hook read stay the same, and leaves a branch as soon as one rules it out.
type lister struct {
	g    *Game
	out  []Order
	unit Unit
	// inPlace leaves an optional place out.
	inPlace bool
	focus   *Focus
	call    Call
	// dearGround says that the action's last place sets its price, and some terrain costs more than is left.
	dearGround bool
	// choosy says that some first arguments are passed over.
	choosy bool
	// firsts counts the first arguments that sample has picked from.
	sample Sample
	firsts int

	// stamps[n] changes whenever any of the first n arguments does.
	stamps   [MaxArgs + 1]uint64
	clock    uint64
	lastTry  uint64 // by the clock
	price    verdict
	verdicts []verdict
	// passed sums them up for the last order that was legal.
	passed verdict

	units  [MaxArgs][]Unit
	places [MaxArgs][]Place
}

// verdict holds while the first depth arguments keep their stamp.
type verdict struct {
	stamp uint64
	depth int
	ok    bool
}

// carryOn is the depth returned when nothing is ruled out.
const carryOn = MaxArgs + 1

// takeLister lends out the game's lister, so that a hook that lists orders gets another.
func (g *Game) takeLister(out []Order, unit Unit) *lister {
	l := g.lister
	if g.lister = nil; l == nil {
		l = &lister{g: g}
	}
	l.out, l.unit, l.inPlace = out, unit, false
	l.sample, l.firsts, l.focus = Sample{}, 0, nil
	return l
}

// list finds the orders that start with the first given arguments of o.
func (l *lister) list(o Order, given int) {
	if l.unit != NoUnit && !o.Action.acted || l.g.bars(o.Action.barred) || l.isBeyondMeans(o.Action, NoUnit) {
		return
	}
	l.call.Order, l.call.Side = o, l.g.side
	l.clock++
	// Even the stamps past this action's last argument, or the verdicts on a longer action would still hold.
	for n := range l.stamps {
		l.stamps[n] = l.clock
	}
	if n := len(o.Action.allows); n > len(l.verdicts) {
		l.verdicts = make([]verdict, n)
	}
	l.lastTry = l.clock + maxTries
	l.dearGround = o.Action.pricedByLastPlace && slices.Max(o.Action.Cost.byTerrain) > int(l.g.points[l.g.side])
	l.choosy = l.sample.OneIn > 1 || l.focus != nil || o.Action.Cost.stat != nil
	if given == 0 && l.needsNoVerdict(o.Action) {
		l.passed = verdict{l.clock, 0, true}
	}
	l.walk(given)
	l.g.rules.meter(2 * int(l.clock-l.stamps[0]))
}

// isBeyondMeans reports whether an action is sure to cost too much, for an actor or, given NoUnit, for any.
func (l *lister) isBeyondMeans(a *Action, actor Unit) bool {
	if len(a.costs)+len(a.pools) > 0 || l.g.Uncached {
		return false
	}
	points := int(l.g.points[l.g.side])
	if actor != NoUnit {
		return a.Cost.stat != nil && l.g.statAmount(&a.Cost, actor) > points
	}
	return a.Cost.stat == nil && a.Cost.byTerrain == nil && a.Cost.Fixed > points
}

// needsNoVerdict reports whether no rule has a say in an action, and its price is checked as its arguments are tried.
func (l *lister) needsNoVerdict(a *Action) bool {
	return len(a.allows)+len(a.costs)+len(a.pools) == 0 && l.focus == nil &&
		(a.Cost.byTerrain == nil || a.pricedByLastPlace) && (a.Cost.stat == nil || a.listedArgs > 1)
}

// maxTries stops the listing of one verb before it fills the memory or the day.
const maxTries = 2_000_000

// walk tries every value of argument i. If it returns i or less, then no order with the present
// values of that many arguments is legal.
func (l *lister) walk(i int) (depth int) {
	args := l.call.Action.Args
	if i == len(args) {
		return l.judge()
	}
	arg := &args[i]
	if arg.Optional && arg.Default.IsNil() {
		if depth := l.try(i, -1); depth <= i || !arg.Listed {
			return depth
		}
	}
	switch {
	case l.inPlace && arg.Pick == PickPlace:
		return carryOn
	case arg.IsList():
		depth = l.walkGroups(i, arg)
		*l.call.longList(i) = nil
		return depth
	case arg.Candidates != nil:
		return l.walkCandidates(i, arg)
	case arg.Pick == PickWord:
		return l.walkWords(i, arg)
	case arg.Pick == PickPlace:
		l.places[i] = l.placesFor(l.places[i][:0], i, arg)
		if l.focus != nil && l.focus.Places != nil {
			return l.tryChosen(i)
		}
		return tryEach(l, i, l.places[i])
	default:
		if l.units[i] = l.unitsFor(l.units[i][:0], i, arg); len(l.units[i]) == 0 {
			return carryOn
		}
		return tryEach(l, i, l.units[i])
	}
}

// walkNearby is walk for the commonest argument: an enemy or a zone that need only be in range of a lone actor.
func (l *lister) walkNearby(i int, arg *Arg) int {
	g, actor := l.g, Unit(l.call.args[0]-1)
	at := g.At(actor)
	if at == Nowhere {
		return carryOn
	}
	radius := g.amount(arg.Range, actor)
	if arg.Pick == PickPlace {
		if l.inPlace || l.focus != nil {
			return l.walk(i)
		}
		l.places[i] = g.zonesInRange(l.places[i][:0], g.rules.Board.Zone(at), radius, arg.Empty)
		return tryEach(l, i, l.places[i])
	}
	var enemies []Unit
	if g.measureOf(arg, actor) == InZones {
		enemies = g.near(l.units[i][:0], party{l.call.Side, true}, at, radius)
	} else {
		enemies = g.within(l.units[i][:0], party{l.call.Side, true}, at, radius, InSquares)
	}
	if len(enemies) == 0 {
		return carryOn
	}
	if l.units[i] = enemies; arg.Where != nil {
		enemies = g.matching(enemies, arg.Where)
	}
	return tryEach(l, i, enemies)
}

func tryEach[T Unit | Place](l *lister, i int, values []T) int {
	last := l.call.Action.listedArgs>>(i&7) == 1 && (i > 0 || l.sample.OneIn <= 1) && !l.g.Uncached
	for n, value := range values {
		// Once the rules have passed an order without reading the last argument that varies, they would pass the rest.
		if last && l.passed.depth <= i && l.passed.stamp == l.stamps[l.passed.depth] {
			acceptEach(l, i, values[n:])
			break
		}
		if depth := l.try(i, int32(value)); depth <= i {
			return depth
		}
	}
	return carryOn
}

// acceptEach lists an order for each value of argument i, unless the terrain makes it too dear.
func acceptEach[T Unit | Place](l *lister, i int, values []T) {
	if l.clock += uint64(len(values)); l.clock > l.lastTry {
		l.overrun()
	}
	if l.dearGround {
		kept, prices, ground, points := 0, l.call.Action.Cost.byTerrain, l.g.ground.items, int(l.g.points[l.call.Side])
		for _, value := range values {
			if values[kept] = value; prices[ground[value]] <= points {
				kept++
			}
		}
		values = values[:kept]
	}
	n := len(l.out)
	if cap(l.out)-n < len(values) {
		l.out = slices.Grow(l.out, len(values))
	}
	l.out = l.out[:n+len(values)]
	out, order := l.out[n:][:len(values)], &l.call.Order
	for k, value := range values {
		out[k] = *order
		out[k].args[i] = int32(value) + 1
	}
}

func (l *lister) overrun() {
	panic(faultAt(l.call.Action.Origin, "%s has too many possible orders to list; narrow its arguments with where, range or candidates", l.call.Action.Verb))
}

func (l *lister) try(i int, n int32) int {
	if i == 0 && l.choosy && l.passesOver(n) {
		return carryOn
	}
	l.call.args[i] = n + 1
	if l.clock++; l.clock > l.lastTry {
		l.overrun()
	}
	l.stamps[i+1] = l.clock
	switch args := l.call.Action.Args; {
	case i+1 == len(args):
		return l.judge()
	case args[i+1].nearby && l.call.group == nil:
		return l.walkNearby(i+1, &args[i+1])
	}
	return l.walk(i + 1)
}

// passesOver reports whether a value of the first argument need not be tried.
func (l *lister) passesOver(n int32) bool {
	if l.sample.OneIn > 1 {
		if l.firsts++; !l.sample.Has(l.firsts) {
			return true
		}
	}
	a := l.call.Action
	return a.acted && (l.focus != nil && !l.focus.Leads(Unit(n)) || l.isBeyondMeans(a, Unit(n)))
}

func (l *lister) judge() (depth int) {
	g, c := l.g, &l.call
	a := c.Action
	if l.stale(l.price) {
		g.price(c, nil)
		l.price = l.verdictOn(c.priced, c.cost <= g.Points(c.Side, c.pool) && (l.focus == nil || !l.focus.Free || c.cost == 0))
	}
	if !l.price.ok {
		return l.price.depth
	}
	if !a.pricedByLastPlace {
		depth = l.price.depth
	}
	for n, h := range a.allows {
		if l.stale(l.verdicts[n]) {
			c.read = 0
			ok, _, _ := g.consult(h, c)
			l.verdicts[n] = l.verdictOn(c.read, ok)
		}
		if !l.verdicts[n].ok {
			return l.verdicts[n].depth
		}
		depth = max(depth, l.verdicts[n].depth)
	}
	l.out, l.passed = append(l.out, c.Order), verdict{l.stamps[depth], depth, true}
	return carryOn
}

func (l *lister) stale(v verdict) bool { return v.stamp != l.stamps[v.depth] || l.g.Uncached }

func (l *lister) verdictOn(read uint8, ok bool) verdict {
	depth := bits.Len8(read & l.call.Action.listedArgs)
	if l.g.Uncached {
		depth = len(l.call.Action.Args)
	}
	return verdict{l.stamps[depth], depth, ok}
}

func (l *lister) walkWords(i int, arg *Arg) int {
	for n, choice := range arg.Choices {
		if choice.Equal(arg.Default) {
			n = -1
		}
		if depth := l.try(i, int32(n)); depth <= i {
			return depth
		}
	}
	return carryOn
}

func (l *lister) walkCandidates(i int, arg *Arg) int {
	c := &l.call
	clear(c.args[i:])
	values := l.g.candidates(c, i)
	if arg.Only == "square" {
		values = squaresOf(l.g.rules.Board, values)
	}
	for _, value := range distinct(values) {
		if err := c.Set(i, value); err != nil {
			panic(faultAt(c.Action.Origin, "the candidates of %s do not fit: %v", c.Action.Verb, err))
		}
		clear(c.args[i+1:])
		if i == 0 && l.unit != NoUnit && value.Unit() != l.unit || value.IsNil() || l.g.declaredProblem(c, i, false) != "" {
			continue
		}
		if depth := l.try(i, c.args[i]-1); depth <= i {
			return depth
		}
	}
	return carryOn
}

// distinct gives values without their repeats.
func distinct(values []Value) []Value {
	const few = 32 // are compared faster than they are hashed
	kept := make([]Value, 0, len(values))
	var seen map[Value]bool
	for _, value := range values {
		if len(values) > few && value.ref == nil {
			if seen == nil {
				seen = make(map[Value]bool, len(values))
			}
			if !seen[value] {
				seen[value], kept = true, append(kept, value)
			}
		} else if !slices.ContainsFunc(kept, value.Equal) {
			kept = append(kept, value)
		}
	}
	return kept
}

func squaresOf(b *Board, values []Value) []Value {
	var squares []Value
	for _, value := range values {
		if value.kind != KindPlace {
			return values
		}
		for _, square := range b.Squares(value.Place()) {
			squares = append(squares, PlaceValue(square))
		}
	}
	return squares
}
