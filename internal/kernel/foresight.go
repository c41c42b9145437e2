package kernel

import (
	"math/bits"
	"slices"
)

// Focus narrows a listing for a caller who wants a few good orders, and not all.
type Focus struct {
	// Leads picks the first actors whose orders are wanted.
	Leads func(Unit) bool
	// Free keeps only the orders that cost nothing.
	Free bool
	// Places, if set, is given an order up to a place that the engine generates, and tries those that it likes.
	// It must stop once more is false, as no other place can then be legal.
	Places func(soFar *Order, places []Place, try func(Place) (legal, more bool))
}

func (l *lister) tryChosen(i int) int {
	depth := carryOn
	l.focus.Places(&l.call.Order, l.places[i], func(p Place) (legal, more bool) {
		listed := len(l.out)
		if got := l.try(i, int32(p)); got <= i {
			depth = got
		}
		return len(l.out) > listed, depth == carryOn
	})
	return depth
}

// Destination is the first place that o names, and the index of that argument; or Nowhere.
func (o *Order) Destination() (at Place, arg int) {
	for i := range o.Action.Args {
		if o.Action.Args[i].Pick == PickPlace && o.args[i] != 0 {
			return Place(o.args[i] - 1), i
		}
	}
	return Nowhere, -1
}

// Preferences lists, by a question's name, the options that the side whose go it is takes, best first.
// Failing those, and for any other side, a question gets its first.
type Preferences map[string][]Value

// Foresee plays an order some times on an imagined copy, and shows visit each result. It gives the last,
// and the most chances that any run took.
// Every chance is spread evenly over the runs, so an order that takes one die is played once for each face, and one that needs no luck once.
func (g *Game) Foresee(o Order, runs int, seed uint64, prefer Preferences, visit func(after *Game)) (last *Game, chances int, err error) {
	c := g.Imagine(seed)
	dice := &oracle{strata: runs, luck: seed, prefer: prefer}
	for {
		c.run.oracle, dice.depth = dice, 0
		err = c.Apply(o)
		if c.run.oracle = nil; err != nil {
			return nil, 0, err
		}
		if dice.runs == 0 && dice.depth == 1 && dice.faces > 1 && dice.faces < runs { // more runs than faces would tell no more
			runs, dice.strata, c = dice.faces, dice.faces, g.Imagine(seed)
			continue
		}
		visit(c)
		chances = max(chances, dice.depth)
		if dice.runs++; dice.runs == runs || dice.depth == 0 {
			return c, chances, nil
		}
		c = g.Imagine(seed)
	}
}

// pickEvenly gives each run its own slice of a chance. The slices are dealt afresh for each chance, as in a Latin hypercube.
func (o *oracle) pickEvenly(n int, weights []int) int {
	o.depth++
	luck := dice(Mix(o.luck, uint64(o.depth)))
	// This follows one card through a shuffle.
	slice := o.runs
	for i := 1; i < o.strata; i++ {
		if j := luck.below(i + 1); slice == i {
			slice = j
		} else if slice == j {
			slice = i
		}
	}
	point, _ := bits.Div64(uint64(slice), Mix(uint64(luck), 0), uint64(o.strata))
	if o.faces = 0; weights == nil {
		o.faces = n
		return Below(point, n)
	}
	return weighted(Below(point, sum(weights)), weights)
}

// Gait is the way of moving of the first action that could take u anywhere, or nil if there is none.
func (g *Game) Gait(u Unit) *Movement {
	for _, action := range g.rules.offered {
		if action.placeArg > 0 && action.acted {
			if m := action.Args[action.placeArg].movement; m != nil && g.usualAllowance(u, m) >= 0 {
				return m
			}
		}
	}
	return nil
}

func (g *Game) usualAllowance(u Unit, m *Movement) int {
	if stat := m.Allowance.stat; stat != nil && !stat.Derived && g.Base(u, stat).kind == KindInt {
		return g.Base(u, stat).Int()
	}
	return g.amount(&m.Allowance, u)
}

// Allowances is what u may spend on a move: without modifiers, and now.
func (g *Game) Allowances(u Unit, m *Movement) (usual, now int) {
	if usual = g.usualAllowance(u, m); g.At(u) == Nowhere {
		return usual, usual
	}
	return usual, g.amount(&m.Allowance, u)
}

// NoWay is in Ways for a zone that terrain cuts off.
const NoWay = farAway

// Ways gives each zone's cost of getting to a goal, over ground that is open to u. With no movement, a step costs 1.
// The caller must not change it.
func (g *Game) Ways(u Unit, goal Place, m *Movement) []int32 {
	r := g.rules
	if m == nil {
		if r.walking == nil {
			r.walking = &Movement{steps: slices.Repeat([]int{1}, len(r.Terrain)), crossings: make([]int, len(r.Edges))}
		}
		m = r.walking
	}
	return g.wayField([]Unit{u}, r.Board.Zone(goal), m)
}

// SharesGround reports whether two games are known to have the same terrain, roads and edges.
func (g *Game) SharesGround(other *Game) bool {
	same := func(a, b *shared[uint8]) bool { return len(a.items) == 0 || &a.items[0] == &b.items[0] }
	return same(&g.ground, &other.ground) && same(&g.roads, &other.roads) && same(&g.edges, &other.edges)
}
