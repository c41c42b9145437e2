package bind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/sandbox"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

// filterOf reads a `where` table, whose names Seal resolves. It gives nil for nil.
func (p *Program) filterOf(o operand) *kernel.Filter {
	if o.absent() {
		return nil
	}
	f := &kernel.Filter{}
	o.each(func(field operand) {
		test := kernel.Test{Stat: statKey(field.key)}
		p.readTest(&test, field, nil)
		f.Tests = append(f.Tests, test)
	})
	return f
}

func statKey(key string) string {
	if key == "tag" {
		return "tags"
	}
	return key
}

// readTest reads a value, a list of values, or { min = ..., max = ... }. The values go on the end of spare.
func (p *Program) readTest(test *kernel.Test, o operand, spare []kernel.Value) []kernel.Value {
	start := len(spare)
	switch t, isTable := o.LValue.(*lua.LTable); {
	case !isTable:
		spare = append(spare, p.valueOf(o))
	case t.Len() > 0:
		spare = append(spare, p.valuesOf(o)...)
	default:
		test.Min, test.Max = -kernel.MaxInt, kernel.MaxInt
		o.each(func(bound operand) {
			switch bound.key {
			case "min":
				test.Min = bound.integer()
			case "max":
				test.Max = bound.integer()
			default:
				o.spec("min", "max")
			}
		})
		if !sandbox.HasFields(t) {
			test.Any = []kernel.Value{} // an empty list matches nothing
		}
		return spare
	}
	test.Any = spare[start:len(spare):len(spare)]
	return spare
}

// searchKeys are the keys of a search that are not stats.
var searchKeys = []string{"side", "enemy_of", "at", "near", "within", "measure", "tag", "status"}

var measureWords = []string{"zones", "squares"}

// search is an kernel.Search with room for its parts, so that a simple one allocates nothing.
type search struct {
	kernel.Search
	values []kernel.Value
}

// borrowSearch reads the table of game:units and its kin. Give it back with returnSearch.
func (v *view) borrowSearch(o operand) *search {
	p := v.p
	if len(p.searches) == 0 {
		p.searches = append(p.searches, &search{})
	}
	s := p.searches[len(p.searches)-1]
	p.searches = p.searches[:len(p.searches)-1]
	s.Search = kernel.Search{Filter: kernel.Filter{Tests: s.Tests[:0]}, Side: kernel.NoSide, Near: kernel.Nowhere, Within: -1}
	s.values = s.values[:0]
	o.each(func(field operand) { v.readSearch(s, field) })
	if s.Near != kernel.Nowhere && s.Within == -1 {
		s.Within = 1
	}
	return s
}

func (p *Program) returnSearch(s *search) { p.searches = append(p.searches, s) }

func (v *view) readSearch(s *search, field operand) {
	p := v.p
	switch field.key {
	case "side", "enemy_of":
		s.Side, s.Enemies = p.sideOf(field), field.key == "enemy_of"
		return
	case "at":
		s.Near, s.Within, s.Measure = v.placeOf(field), 0, kernel.InSquares
		return
	case "near":
		s.Near = v.placeOf(field)
		return
	case "within":
		s.Within = field.count()
		return
	case "measure":
		s.Measure = kernel.Measure(field.choice(measureWords))
		return
	case "status":
		if field.LValue == lua.LString("any") {
			s.Everywhere = true
			return
		}
		for _, status := range p.itemsOf(field) {
			status.choice([]string{"board", "reserve", "eliminated", "any"})
		}
	}
	// The words above win over a stat, or one mod's stat would change every other mod's searches.
	stat := p.meaningOf(statKey(field.key)).vars[kernel.OnUnit]
	if stat == nil {
		failf("%s: units have no stat or variable %q%s", field.function, field.key,
			suggest.Hint(field.key, slices.Concat(p.rules.VarNames(kernel.OnUnit), searchKeys)))
	}
	test := kernel.NewTest(stat)
	s.values = p.readTest(&test, field, s.values)
	s.Tests = append(s.Tests, test)
}

// find appends the units that a search table finds.
func (v *view) find(list []kernel.Unit, o operand) []kernel.Unit {
	s := v.borrowSearch(o)
	if s.Near == kernel.Nowhere {
		if s.Within >= 0 {
			failf("%s: `within` needs a place to count from: near = ...", o.function)
		}
		v.p.vm.Charge(v.g.UnitCount() / 2)
	}
	list = v.g.Units(list, &s.Search)
	v.p.returnSearch(s)
	return list
}
