package kernel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/internal/words/ident"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

// Pick is what kind of thing an argument names.
type Pick uint8

// The kinds of argument. Only the first argument may be PickFriends, and only one PickEnemies.
const (
	PickFriend Pick = iota
	PickFriends
	PickEnemy
	PickEnemies
	PickPlace
	PickWord
)

// Picks names each Pick.
var Picks = []string{"friend", "friends", "enemy", "enemies", "place", "word"}

// MaxArgs is the most arguments that an action can have.
const MaxArgs = 6

// Amount is a number given as data: Fixed, or a Stat of the acting unit, or a Terrain field of the place named.
type Amount struct {
	Fixed   int
	Stat    string
	Terrain string

	stat      *Var
	byTerrain []int
}

// Arg declares one argument. Parsing, help, the list of orders and refusals all come from it.
type Arg struct {
	Name string
	Pick Pick
	// An Optional argument is left out of listed orders, unless it is Listed or has a Default.
	Optional, Listed bool
	// Min and Max bound the length of a list. A Max of 0 is no bound.
	Min, Max int
	// Choices and Default are for words.
	Choices []Value
	Default Value

	Where *Filter
	// Range and MinRange are counted from each actor, in Measure: "zones", "squares" or a stat that holds either.
	Range, MinRange *Amount
	Measure         string
	// Sight and Reach name a Sight and a Movement.
	Sight, Reach string
	// Only confines a place to "zone" or "square". Listed orders name zones unless it is "square".
	Only string
	// Empty wants no unit on the place. Room wants the actors to fit there, as Reach does too.
	Empty, Room bool
	// ByRoad lets Room count the actors as coming by road, wherever the zone has one.
	ByRoad bool

	// Refusal, if set, gives the reason when Where or Candidates rules a value out, or "" for the usual one.
	Refusal func(g *Game, soFar *Call, value Value) string
	// Candidates gives what may follow the arguments before this one.
	Candidates func(g *Game, soFar *Call) []Value
	// Groups gives the lists that are worth listing. Without it they are the units of each zone.
	Groups func(g *Game, soFar *Call) [][]Unit

	measure     Measure
	measureStat *Var
	sight       *Sight
	movement    *Movement
	// nearby says that it is one enemy or zone, which is asked only to be in range, to match, or to be empty.
	nearby bool
}

func (a *Arg) isUnit() bool { return a.Pick <= PickEnemies }

// IsList reports whether the argument takes several units.
func (a *Arg) IsList() bool { return a.Pick == PickFriends || a.Pick == PickEnemies }

// IsHostile reports whether the argument names an enemy, or several.
func (a *Arg) IsHostile() bool { return a.Pick == PickEnemy || a.Pick == PickEnemies }

func (a *Arg) listed() bool { return !a.Optional || a.Listed || !a.Default.IsNil() }

// Action is a verb that a side can order.
type Action struct {
	Verb, Help string
	Tags       []string
	// Phases, if any, are those in which it may be ordered.
	Phases []string
	Args   []Arg
	Cost   Amount
	// Secret lets other sides learn only that some order was given.
	Secret  bool
	Resolve func(g *Game, c *Call)
	Origin  Origin
	// DisabledBy is set by Seal.
	DisabledBy *Hook

	index   int
	builtIn bool
	barred  phaseSet
	// acted says that the first argument names the actors. placeArg is the first place, or -1.
	acted    bool
	placeArg int
	// listedArgs has a bit for each argument that varies between listed orders.
	listedArgs uint8
	// pricedByLastPlace says that the last of those is a place whose terrain alone sets the cost.
	pricedByLastPlace bool

	allows, costs, pools, replacements []*Hook
}

// AddAction defines a verb.
func (r *Rules) AddAction(a *Action) error {
	switch old := r.Action(a.Verb); {
	case old != nil && old.builtIn:
		return faultAt(a.Origin, "the verb %q would hide the command of that name; choose another", a.Verb)
	case old != nil:
		return faultAt(a.Origin, "the verb %q is defined twice: here and at %s; rename one, or use rules.replace", a.Verb, old.Origin.Where())
	}
	a.index = len(r.actions)
	r.actions = append(r.actions, a)
	return nil
}

func (r *Rules) addBuiltInActions() {
	r.end = &Action{Verb: "end", Help: "End your go.", Resolve: func(g *Game, _ *Call) { g.EndPhase() }}
	r.concede = &Action{Verb: "concede", Help: "Give up the battle.", Resolve: func(g *Game, c *Call) { g.giveUp(c.Side) }}
	r.answer = &Action{Verb: "answer", Help: "Answer the open question."}
	for i, action := range []*Action{r.end, r.concede, r.answer} {
		action.index, action.builtIn, action.Origin = i, true, Origin{Mod: "engine", Label: action.Verb}
		r.actions = append(r.actions, action)
	}
}

// Action finds a verb, in any spelling, or gives nil.
func (r *Rules) Action(verb string) *Action {
	for _, action := range r.actions {
		if ident.Same(action.Verb, verb) {
			return action
		}
	}
	return nil
}

// Actions lists the verbs that mods define, in the order of their definition.
func (r *Rules) Actions() []*Action { return r.actions[r.answer.index+1:] }

// Verbs lists every verb, with "end", "concede" and "answer".
func (r *Rules) Verbs() []string { return mapped(r.actions, func(a *Action) string { return a.Verb }) }

// ArgIndex finds an argument by its name, or gives -1.
func (a *Action) ArgIndex(name string) int {
	for i := range a.Args {
		if a.Args[i].Name == name {
			return i
		}
	}
	return -1
}

// ArgNames lists the arguments.
func (a *Action) ArgNames() []string { return mapped(a.Args, func(arg Arg) string { return arg.Name }) }

// Usage reads "fire UNIT TARGET [shot|shell]".
func (a *Action) Usage() string {
	words := []string{a.Verb}
	for i := range a.Args {
		arg := &a.Args[i]
		word := strings.ToUpper(arg.Name)
		if arg.Pick == PickWord {
			word = strings.Join(plainWords(arg.Choices), "|")
		}
		if arg.Optional {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func (r *Rules) bindAction(a *Action) error {
	if len(a.Args) > MaxArgs {
		return fmt.Errorf("an action has at most %d arguments", MaxArgs)
	}
	a.acted = len(a.Args) > 0 && a.Args[0].Pick <= PickFriends && !a.Args[0].Optional
	a.placeArg = slices.IndexFunc(a.Args, func(arg Arg) bool { return arg.Pick == PickPlace && !arg.Optional })
	for i := range a.Args {
		arg := &a.Args[i]
		if err := r.bindArg(a, i); err != nil {
			return fmt.Errorf("%s, argument %q: %w", a.Verb, arg.Name, err)
		}
		if arg.listed() {
			a.listedArgs |= 1 << i
		}
	}
	switch {
	case a.Cost.Stat != "" && !a.acted:
		return fmt.Errorf("%s costs a stat, so its first argument must be a friend", a.Verb)
	case a.Cost.Terrain != "" && a.placeArg < 0:
		return fmt.Errorf("%s costs a terrain field, so it needs a place argument", a.Verb)
	}
	return r.bindAmount(&a.Cost)
}

func (r *Rules) bindArg(a *Action, i int) error {
	arg := &a.Args[i]
	fromActor := arg.Range != nil || arg.MinRange != nil || arg.Sight != "" || arg.Reach != "" || arg.Room
	switch {
	case a.ArgIndex(arg.Name) != i:
		return errors.New("two arguments have this name")
	case arg.Pick == PickFriends && i > 0:
		return errors.New(`only the first argument can pick "friends"`)
	case arg.Pick == PickFriends && arg.Optional:
		return errors.New(`"friends" cannot be optional`)
	case arg.Pick == PickEnemies && slices.ContainsFunc(a.Args[:i], func(earlier Arg) bool { return earlier.Pick == PickEnemies }):
		return errors.New(`only one argument can pick "enemies"`)
	case arg.Listed && !arg.Optional:
		return errors.New("`listed` is for an optional argument; the others are always listed")
	case len(slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ToLower(strings.Join(plainWords(arg.Choices), " ")))))) < len(arg.Choices):
		return errors.New("two of its choices are the same word")
	case fromActor && (!a.acted || i == 0):
		return errors.New("range, sight, reach and room count from the acting unit, so an earlier, first argument must pick a friend")
	case arg.Pick == PickWord && len(arg.Choices) == 0:
		return errors.New(`a word needs choices, such as choices = { "left", "right" }`)
	case !arg.Default.IsNil() && !slices.ContainsFunc(arg.Choices, arg.Default.Equal):
		return errors.New("the default must be one of the choices")
	}
	var known bool
	if arg.sight, known = r.sights[arg.Sight]; !known && arg.Sight != "" {
		return r.noSight(arg.Sight)
	}
	if arg.movement, known = r.movements[arg.Reach]; !known && arg.Reach != "" {
		return fmt.Errorf("no rules.movement is called %q%s", arg.Reach, suggest.HintOrList(arg.Reach, sortedKeys(r.movements)))
	}
	switch arg.Measure {
	case "", "zones":
	case "squares":
		arg.measure = InSquares
	default:
		if arg.measureStat = r.Var(OnUnit, arg.Measure); arg.measureStat == nil {
			return fmt.Errorf(`measure is "zones", "squares" or a stat that holds one of them, not %q`, arg.Measure)
		}
	}
	arg.nearby = arg.Range != nil && !arg.Optional && arg.Candidates == nil && arg.MinRange == nil && arg.sight == nil &&
		(arg.Pick == PickEnemy || arg.Pick == PickPlace && i == len(a.Args)-1 && arg.Measure == "" && arg.Reach == "" && !arg.Room && arg.Only != "square")
	return errors.Join(r.Bind(arg.Where), r.bindAmount(arg.Range), r.bindAmount(arg.MinRange))
}

func (r *Rules) bindAmount(a *Amount) (err error) {
	switch {
	case a == nil:
	case a.Stat != "":
		if a.stat = r.Var(OnUnit, a.Stat); a.stat == nil {
			return r.noStat(a.Stat)
		}
	case a.Terrain != "":
		a.byTerrain, err = column(r.Terrain, "terrain", a.Terrain, Value.Int)
	}
	return err
}

// column reads one field of every kind of terrain, or of edge.
func column[T any](kinds []*Terrain, noun, field string, read func(Value) T) ([]T, error) {
	known := slices.Concat(mapped(kinds, func(t *Terrain) []string { return sortedKeys(t.Fields) })...)
	if !slices.Contains(known, field) {
		return nil, fmt.Errorf("no %s has a field %q%s", noun, field, suggest.Hint(field, known))
	}
	return mapped(kinds, func(t *Terrain) T { return read(t.Fields[field]) }), nil
}

// amount is a Fixed or a Stat for u. It is -1 if u lacks the stat.
func (g *Game) amount(a *Amount, u Unit) int {
	if a.stat == nil {
		return a.Fixed
	}
	return g.statAmount(a, u)
}

func (g *Game) statAmount(a *Amount, u Unit) int {
	if value := g.Stat(u, a.stat); value.kind == KindInt {
		return int(value.n)
	}
	return -1
}
