package kernel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/internal/words/ident"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

// Filter picks units by their stats and variables. A nil Filter matches every unit.
type Filter struct{ Tests []Test }

// Test is one condition on a stat, with its modifiers applied.
type Test struct {
	Stat string
	// Any lists what it may be or, for a list, hold. True stands for any value that IsSet, false for the others.
	Any []Value
	// Min and Max bound it instead, when Any is nil.
	Min, Max int

	v *Var
}

// Bind resolves the names in f. Seal does so for the filters that are part of the rules.
func (r *Rules) Bind(f *Filter) error {
	if f == nil {
		return nil
	}
	for i := range f.Tests {
		test := &f.Tests[i]
		if test.v = r.Var(OnUnit, test.Stat); test.v == nil {
			return r.noStat(test.Stat)
		}
		if err := r.impossible(test); err != nil {
			return err
		}
	}
	return nil
}

// impossible finds a word that the stat can never hold.
func (r *Rules) impossible(t *Test) error {
	choices := t.v.Choices
	if t.v.core == coreStatus {
		choices = r.statusWords
	}
	for _, want := range t.Any {
		if len(choices) > 0 && want.kind == KindText && !slices.ContainsFunc(choices, want.Equal) {
			return fmt.Errorf("%s is never %q%s", t.Stat, want.Text(), suggest.HintOrList(want.Text(), plainWords(choices)))
		}
	}
	return nil
}

// NewTest is a bound Test of v.
func NewTest(v *Var) Test { return Test{Stat: v.Name, v: v} }

// Var is the stat that a bound Test is about.
func (t *Test) Var() *Var { return t.v }

func (r *Rules) noStat(name string) error {
	return fmt.Errorf("units have no stat or variable %q%s", name, suggest.Hint(name, r.VarNames(OnUnit)))
}

// Matches reports whether u passes every test of f.
func (g *Game) Matches(u Unit, f *Filter) bool { return f == nil || g.failedTest(u, f) == nil }

func (g *Game) failedTest(u Unit, f *Filter) *Test {
	for i := range f.Tests {
		test := &f.Tests[i]
		if !test.v.stored || len(test.Any) != 1 {
			if !test.passes(g.Stat(u, test.v)) {
				return test
			}
			continue
		}
		// Most tests want one value of a stored stat, and need no call.
		switch value, want := g.units[u].row.items[test.v.index], test.Any[0]; {
		case want.kind == KindBool:
			if value.IsSet() != (want.n != 0) {
				return test
			}
		case value.kind == KindList:
			if !test.passes(value) {
				return test
			}
		case value.n != want.n || value.kind != want.kind || value.ref != want.ref && value.Text() != want.Text():
			return test
		}
	}
	return nil
}

func (t *Test) passes(value Value) bool {
	if t.Any == nil {
		return value.kind == KindInt && int(value.n) >= t.Min && int(value.n) <= t.Max
	}
	for _, want := range t.Any {
		switch {
		case want.kind == KindBool:
			if value.IsSet() == (want.n != 0) {
				return true
			}
		case value.kind == KindList:
			if slices.ContainsFunc(value.List(), func(item Value) bool { return t.is(item, want) }) {
				return true
			}
		case (value.n == want.n || t.v.core != notCore) && t.is(value, want):
			return true
		}
	}
	return false
}

// is takes a unit's own words, such as its id, type and tags, in any spelling. A mod's values count as they are.
func (t *Test) is(value, want Value) bool {
	if t.v.core != notCore && value.kind == KindText && want.kind == KindText {
		return ident.Same(value.Text(), want.Text())
	}
	return value.Equal(want)
}

// wants reports whether t asks only that its stat be set, or only that it be not.
func (t *Test) wants(set bool) bool { return len(t.Any) == 1 && t.Any[0].Equal(Bool(set)) }

// mismatch says why u fails a test.
func (g *Game) mismatch(u Unit, t *Test) string {
	id, has := g.Info(u).ID, g.Stat(u, t.v)
	want := strings.Join(g.Words(t.Any), " or ")
	switch {
	case t.Any == nil && has.Int() < t.Min:
		want = fmt.Sprintf("at least %d", t.Min)
	case t.Any == nil:
		want = fmt.Sprintf("at most %d", t.Max)
	case t.wants(true) && has.kind != KindBool:
		return fmt.Sprintf("%s has no %s", id, t.Stat)
	}
	return fmt.Sprintf("%s's %s is %s, and must be %s", id, t.Stat, g.Word(has), want)
}

// testsStatus reports whether f has its own say about units off the board.
func (f *Filter) testsStatus() bool {
	return f != nil && slices.ContainsFunc(f.Tests, func(t Test) bool { return t.v.core == coreStatus })
}

// Search is a Filter with the conditions that the index answers at once.
type Search struct {
	Filter
	// Side, unless NoSide, keeps that side's units or, with Enemies, all others.
	Side    int
	Enemies bool
	// Near, unless Nowhere, keeps the units Within that distance of it.
	Near    Place
	Within  int
	Measure Measure
	// Everywhere takes in the units off the board, as does a test of "status".
	Everywhere bool
}

// Units appends the units that s finds, in the order of the roster.
func (g *Game) Units(list []Unit, s *Search) []Unit {
	start, p := len(list), party{s.Side, s.Enemies}
	switch {
	case s.Near != Nowhere:
		list = g.within(list, p, s.Near, s.Within, s.Measure)
	case s.Everywhere || s.testsStatus():
		list = g.anywhere(list, p)
	default:
		list = g.onBoard(list, p)
	}
	g.rules.meter((len(list) - start) * (1 + len(s.Tests)))
	return g.sift(list, start, &s.Filter)
}

func (g *Game) anywhere(list []Unit, p party) []Unit {
	for i := range g.units {
		if p.side == NoSide || (g.units[i].info.Side != p.side) == p.enemies {
			list = append(list, Unit(i))
		}
	}
	return list
}

// sift drops from list[start:] the units that f does not match.
func (g *Game) sift(list []Unit, start int, f *Filter) []Unit {
	if f == nil {
		return list
	}
	for i := range f.Tests {
		list = list[:start+g.keepPassing(list[start:], &f.Tests[i])]
	}
	return list
}

// keepPassing moves the units that pass a test to the front, and counts them. The commonest tests have a loop each.
func (g *Game) keepPassing(units []Unit, t *Test) (kept int) {
	var want Value
	if len(t.Any) == 1 {
		want = t.Any[0]
	}
	switch index := t.v.index; {
	case t.v.stored && want.kind == KindBool:
		for _, u := range units {
			if units[kept] = u; g.units[u].row.items[index].IsSet() == (want.n != 0) {
				kept++
			}
		}
	case t.v.stored && want.kind == KindText:
		for _, u := range units {
			value := g.units[u].row.items[index]
			if units[kept] = u; (value.n == want.n || value.kind == KindList) && t.passes(value) {
				kept++
			}
		}
	case t.v.core == coreStatus:
		var passes [len(statusNames)]bool
		for status := range passes {
			passes[status] = t.passes(g.rules.statusWords[status])
		}
		for _, u := range units {
			if units[kept] = u; passes[g.units[u].status] {
				kept++
			}
		}
	default:
		for _, u := range units {
			if units[kept] = u; t.passes(g.Stat(u, t.v)) {
				kept++
			}
		}
	}
	return kept
}

// Nearest is the unit on the board that s finds closest to p, and its distance; or NoUnit.
// A tie goes to the one that is nearer as the crow flies, and then to the roster's order.
func (g *Game) Nearest(p Place, s *Search) (nearest Unit, distance int) {
	board := g.rules.Board
	var buffer [64]Unit
	nearest, crow := NoUnit, 0
	for _, u := range g.closest(buffer[:0], p, s) {
		at := g.At(u)
		if at == Nowhere {
			continue
		}
		d := board.Distance(p, at, s.Measure)
		if nearest != NoUnit && d > distance {
			continue
		}
		if c := board.Crow(p, at); nearest == NoUnit || d < distance || c < crow {
			nearest, distance, crow = u, d, c
		}
	}
	return nearest, distance
}

// FewUnits is as many as it is quicker to look through than to search for by distance.
const FewUnits = 128

// closest appends some of the units that s finds, among them all that are nearest to p.
func (g *Game) closest(list []Unit, p Place, s *Search) []Unit {
	if board := g.rules.Board; len(g.units) > FewUnits && (s.Near == Nowhere || s.Near == p) {
		around, farthest := *s, (board.Width+board.Height)*board.Split
		if s.Near == p {
			farthest = min(farthest, s.Within)
		}
		for around.Near, around.Within = p, 1; around.Within < farthest; around.Within += around.Within/2 + 1 {
			if found := g.Units(list, &around); len(found) > len(list) {
				return found
			}
		}
	}
	return g.Units(list, s)
}

// Conditions reads "hp at least 2 and range set".
func (g *Game) Conditions(f *Filter) string {
	return strings.Join(mapped(f.Tests, func(t Test) string {
		switch want := strings.Join(g.Words(t.Any), " or "); {
		case t.Any == nil && t.Max == MaxInt:
			return fmt.Sprintf("%s at least %d", t.Stat, t.Min)
		case t.Any == nil && t.Min == -MaxInt:
			return fmt.Sprintf("%s at most %d", t.Stat, t.Max)
		case t.Any == nil:
			return fmt.Sprintf("%s from %d to %d", t.Stat, t.Min, t.Max)
		case t.wants(true):
			return t.Stat + " set"
		case t.wants(false):
			return t.Stat + " not set"
		default:
			return t.Stat + " " + want
		}
	}), " and ")
}
