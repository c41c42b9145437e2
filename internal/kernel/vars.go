package kernel

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/internal/words/ident"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

// Scope is what a variable belongs to.
type Scope uint8

// The scopes of variables.
const (
	OnUnit Scope = iota
	OnSide
	OnZone
	OnGame
	scopes
)

func (s Scope) String() string { return [...]string{"unit", "side", "zone", "game"}[s] }

// Reset says when a variable returns to its default.
type Reset uint8

// Resets happen as a go starts: the owner's, any side's, or a turn's first; or as any phase does.
const (
	Never Reset = iota
	OwnTurn
	AnyTurn
	Round
	EachPhase
)

// Var is a unit's stat, or a variable that a mod declares.
type Var struct {
	Name, Help string
	On         Scope
	Default    Value
	Reset      Reset
	// Holds, unless KindNil, is the only kind besides nil that it takes.
	Holds Kind
	// Choices, if any, are the only values that it or its items take.
	Choices []Value
	// Derived marks a stat that only its modifiers give a value.
	Derived bool
	// Shown asks front ends to mark the units for which it is set.
	Shown bool
	// Secret keeps it from all but the side that it belongs to. A zone's and the game's belong to none.
	Secret bool
	Origin Origin

	declared  bool
	core      core
	stored    bool // it is in a unit's row, and has no modifiers
	index     int  // in its scope's row
	slot      int  // in the stat cache
	modifiers []*Hook
}

// core marks the unit fields that the engine keeps outside the row.
type core uint8

const (
	notCore core = iota
	coreID
	coreName
	coreSide
	coreType
	coreAt
	coreHP
	coreTags
	coreStatus
)

var coreNames = [...]string{"", "id", "name", "side", "type", "at", "hp", "tags", "status"}

// Declared reports whether a mod declared it, as opposed to a unit type having it.
func (v *Var) Declared() bool { return v.declared }

// Var finds a stat or variable, or a unit's own field such as "hp". It gives nil if there is none.
func (r *Rules) Var(on Scope, name string) *Var { return r.varsByName[on][name] }

// Vars lists a scope's stats and variables in the order of their declaration.
func (r *Rules) Vars(on Scope) []*Var { return r.vars[on] }

// VarNames lists every name that Var knows in a scope.
func (r *Rules) VarNames(on Scope) []string { return sortedKeys(r.varsByName[on]) }

// Declare adds a variable. On units it may share its name with a stat, whose values then come first.
func (r *Rules) Declare(v Var) error {
	old := r.Var(v.On, v.Name)
	switch {
	case old != nil && (old.core != notCore || old == r.maxHP):
		return faultAt(v.Origin, "every unit already has %q; choose another name", v.Name)
	case old != nil && (old.declared || v.Derived):
		return faultAt(v.Origin, "%q is defined twice: here and at %s; rename one", v.Name, old.Origin.Where())
	}
	if problem := v.misfit(v.Default); problem != "" {
		return faultAt(v.Origin, "the default does not fit: %s", problem)
	}
	v.declared = true
	if old != nil {
		v.index = old.index
		*old = v
		return nil
	}
	r.addVar(&v)
	return nil
}

// Redeclare puts v in place of the declared variable of its name, which still belongs to the mod that declared it.
func (r *Rules) Redeclare(v Var) error {
	if problem := v.misfit(v.Default); problem != "" {
		return faultAt(v.Origin, "the default does not fit: %s", problem)
	}
	old := r.Var(v.On, v.Name)
	v.Origin = old.Origin
	*old = v
	return nil
}

func (r *Rules) addVar(v *Var) *Var {
	r.varsByName[v.On][v.Name] = v
	if v.core == notCore {
		v.index = len(r.vars[v.On])
		r.vars[v.On] = append(r.vars[v.On], v)
	}
	return v
}

// misfit says why v cannot hold value, or gives "".
func (v *Var) misfit(value Value) string {
	if value.IsNil() {
		return ""
	}
	if v.Holds != KindNil && value.kind != v.Holds {
		return fmt.Sprintf("%s holds %s, not %s", v.Name, v.Holds, value.kind)
	}
	if len(v.Choices) == 0 {
		return ""
	}
	for _, item := range itemsOf(value) {
		if !slices.ContainsFunc(v.Choices, item.Equal) {
			return fmt.Sprintf("%s cannot be %q%s", v.Name, plainWord(item), suggest.HintOrList(plainWord(item), plainWords(v.Choices)))
		}
	}
	return ""
}

func itemsOf(value Value) []Value {
	if value.kind == KindList {
		return value.List()
	}
	return []Value{value}
}

// Coerce turns what a person typed into what v holds: a place or a unit for its name, a list for
// a lone item, a known word for the same word in another spelling.
func (r *Rules) Coerce(v *Var, value Value, findUnit func(id string) Unit) (Value, error) {
	switch {
	case value.kind == KindText && v.Holds == KindPlace:
		place, err := r.Board.Parse(value.Text())
		return PlaceValue(place), err
	case value.kind == KindText && v.Holds == KindUnit:
		unit := findUnit(value.Text())
		if unit == NoUnit {
			return Value{}, fmt.Errorf("%s names a unit, and there is none called %q", v.Name, value.Text())
		}
		return unit.Value(), nil
	case v.Holds == KindList && !value.IsNil():
		value = List(mapped(itemsOf(value), func(item Value) Value { return r.respell(v, item) }))
	default:
		value = r.respell(v, value)
	}
	if problem := v.misfit(value); problem != "" {
		return Value{}, &Fault{Message: problem}
	}
	return value, nil
}

// respell gives the spelling that v's choices, or the first unit type to use the word, have.
func (r *Rules) respell(v *Var, value Value) Value {
	if value.kind != KindText {
		return value
	}
	same := func(known Value) bool { return known.kind == KindText && ident.Same(known.Text(), value.Text()) }
	if i := slices.IndexFunc(v.Choices, same); i >= 0 {
		return v.Choices[i]
	}
	for _, t := range r.Types {
		if v.On == OnUnit && v.core == notCore && t.row != nil && same(t.row[v.index]) {
			return t.row[v.index]
		}
	}
	return value
}

// Get reads a side, zone or game variable. Its owner is the side, the zone, or 0.
func (g *Game) Get(v *Var, owner int) Value {
	return g.vars[v.On].items[owner*len(g.rules.vars[v.On])+v.index]
}

// Set writes a side, zone or game variable.
func (g *Game) Set(v *Var, owner int, value Value) {
	g.mustChange()
	if problem := v.misfit(value); problem != "" {
		fail("%s", problem)
	}
	if !g.Get(v, owner).Equal(value) {
		g.vars[v.On].own(g.epoch)[owner*len(g.rules.vars[v.On])+v.index] = value
		g.version++
	}
}

// resetVars returns the variables that have one of these resets to their defaults. OwnTurn is that of g.side.
func (g *Game) resetVars(due ...Reset) {
	for _, v := range g.rules.resetting {
		if !slices.Contains(due, v.Reset) {
			continue
		}
		if v.On == OnUnit {
			g.resetUnits(v)
			continue
		}
		for owner := range len(g.vars[v.On].items) / len(g.rules.vars[v.On]) {
			if v.Reset != OwnTurn || v.On != OnSide || owner == g.side {
				g.Set(v, owner, v.Default)
			}
		}
	}
}

func (g *Game) resetUnits(v *Var) {
	for i := range g.units {
		if u := &g.units[i]; v.Reset != OwnTurn || u.info.Side == g.side {
			g.store(u, v, u.info.Type.row[v.index])
		}
	}
}
