package kernel

import (
	"github.com/sandtable/sandtable/internal/words/ident"
)

// Rules is a scenario with everything that its mods add. Fill it, Seal it, then start games.
type Rules struct {
	Scenario
	// Meter, if set, hears of work whose size a script cannot see, in steps of about one Lua instruction.
	// Caching changes it. It may panic with an error, as a hook does.
	Meter func(steps int)
	// Aside, if set, runs work that is no part of the rule that waits for it.
	Aside func(func())

	vars       [scopes][]*Var
	varsByName [scopes]map[string]*Var
	actions    []*Action
	hooks      []*Hook
	verdicts   verdicts
	hooksByKey map[hookKey]*Hook
	movements  map[string]*Movement
	sights     map[string]*Sight
	bags       []*Bag
	dice       []*Die
	standing   []*Hook // the scores and gauges
	phases     []Phase
	turnOrder  *TurnOrder

	// Set by Seal.
	offered                []*Action
	handlers               map[string][]*Hook
	builtIn                [builtInEvents][]*Hook
	values                 map[string][]*Hook
	resetting              []*Var
	concealers             []*Hook
	secrets                bool
	cachedStats            int
	size, mobility         *Var
	maxHP, facing          *Var
	closures, edgeClosures closures
	rosterByID             map[string]Unit // by its spelling, and by ident.Fold
	sideIDs                []Value
	statusWords            []Value
	mainPool               Value
	opening                state
	doubts                 []error

	end, concede, answer *Action
	// epochs numbers the owners of copy-on-write state.
	epochs     uint64
	goings     map[goingKey]*going
	goingBytes int
	walking    *Movement
	// mustered is the units after a setup, once a guess has needed them.
	mustered []unit
}

// NewRules starts a rule set with the stats of the scenario's unit types, and the orders that every game has.
func NewRules(s Scenario) *Rules {
	r := &Rules{
		Scenario:    s,
		hooksByKey:  map[hookKey]*Hook{},
		movements:   map[string]*Movement{},
		sights:      map[string]*Sight{},
		statusWords: Texts(statusNames[:]...),
		mainPool:    Text(MainPool),
	}
	for on := range r.varsByName {
		r.varsByName[on] = map[string]*Var{}
	}
	for c := coreID; c <= coreStatus; c++ {
		r.addVar(&Var{Name: coreNames[c], core: c})
	}
	r.Var(OnUnit, "hp").Holds = KindInt
	r.maxHP = r.addVar(&Var{Name: "max_hp", Holds: KindInt, Help: "Hit points at full strength."})
	for _, t := range s.Types {
		for _, stat := range t.Stats {
			if r.Var(OnUnit, stat.Name) == nil {
				r.addVar(&Var{Name: stat.Name, Holds: stat.Value.kind, Origin: stat.Origin})
			}
		}
	}
	r.sideIDs = mapped(s.Sides, func(side Side) Value { return Text(side.ID) })
	r.addBuiltInActions()
	return r
}

// Side finds a side by its id, in any spelling, or gives NoSide.
func (r *Rules) Side(id string) int {
	for side := range r.sideIDs {
		if r.sideIDs[side].ref.text == id {
			return side
		}
	}
	return ident.IndexFunc(r.sideIDs, id, Value.Text)
}

// SideID is a side's id as a value; NoSide gives nil.
func (r *Rules) SideID(side int) Value {
	if side == NoSide {
		return Value{}
	}
	return r.sideIDs[side]
}

// SideIDs lists the sides' ids in their order of play.
func (r *Rules) SideIDs() []string { return plainWords(r.sideIDs) }

// Type finds a unit type, or gives nil.
func (r *Rules) Type(name string) *UnitType {
	if i := ident.IndexFunc(r.Types, name, func(t *UnitType) string { return t.Name }); i >= 0 {
		return r.Types[i]
	}
	return nil
}

// TypeNames lists the unit types.
func (r *Rules) TypeNames() []string {
	return mapped(r.Types, func(t *UnitType) string { return t.Name })
}

// TerrainNames lists the kinds of terrain, in the order of Terrain.
func (r *Rules) TerrainNames() []string {
	return mapped(r.Terrain, func(t *Terrain) string { return t.Name })
}

// Label is the name that the map gives to p or to its zone, or "".
func (r *Rules) Label(p Place) string {
	text := ""
	for _, label := range r.Labels {
		if label.At == p {
			return label.Text
		}
		if text == "" && (label.At == r.Board.Zone(p) || r.Board.Zone(label.At) == p) {
			text = label.Text
		}
	}
	return text
}

func (r *Rules) meter(steps int) {
	if r.Meter != nil {
		r.Meter(steps)
	}
}

func (r *Rules) newEpoch() uint64 {
	r.epochs++
	return r.epochs
}

// mapped converts each item.
func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
