package kernel

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/internal/words/ident"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

var spacedComma = regexp.MustCompile(`\s*,\s*`)

// Fields splits a typed order into words, keeping a list together however its commas are spaced.
func Fields(text string) []string {
	if strings.Contains(text, ",") {
		text = spacedComma.ReplaceAllString(text, ",")
	}
	return strings.Fields(text)
}

// Parse reads an order in any letter case. While a question is open, an option alone is its answer.
// It does not say whether the order is legal.
func (g *Game) Parse(text string) (Order, error) {
	words := Fields(text)
	if len(words) == 0 {
		return Order{}, errors.New("an order is a verb and its arguments")
	}
	if n := g.findOption(strings.Join(words, " ")); n >= 0 {
		return g.rules.answerWith(n), nil
	}
	action := g.rules.Action(words[0])
	switch {
	case action == g.rules.answer:
		return g.parseAnswer(strings.Join(words[1:], " "))
	case action == nil && g.open != nil:
		return g.parseAnswer(strings.Join(words, " "))
	case action == nil:
		return Order{}, fmt.Errorf("there is no order %q%s", words[0], suggest.HintOrList(words[0], g.rules.OfferedVerbs()))
	}
	o, given, err := g.parseArgs(action, words[1:], true)
	if err != nil {
		return Order{}, err
	}
	for _, arg := range action.Args[given:] {
		if !arg.Optional {
			return Order{}, fmt.Errorf("%s needs its %s: %s", action.Verb, arg.Name, action.Usage())
		}
	}
	return o, nil
}

// parseArgs reads as many arguments as there are words for, and says how many it got past.
// In a whole order, an optional argument leaves the words that the required ones after it need.
func (g *Game) parseArgs(action *Action, words []string, whole bool) (o Order, given int, err error) {
	o.Action = action
	var skipped error
	for ; given < len(action.Args) && len(words) > 0; given++ {
		arg := &action.Args[given]
		if whole && arg.Optional && len(words) <= required(action.Args[given:]) {
			continue
		}
		value, err := g.parseArg(arg, words[0])
		if err == nil {
			err = o.Set(given, value)
		}
		switch {
		case err == nil:
			words, skipped = words[1:], nil
		case !arg.Optional:
			return o, given, err
		case skipped == nil:
			skipped = err
		}
	}
	switch {
	case skipped != nil:
		return o, given, skipped
	case len(words) > 0:
		return o, given, fmt.Errorf("%q is one word too many: %s", words[0], action.Usage())
	}
	return o, given, nil
}

func required(args []Arg) (n int) {
	for i := range args {
		if !args[i].Optional {
			n++
		}
	}
	return n
}

func (g *Game) parseArg(arg *Arg, word string) (Value, error) {
	switch arg.Pick {
	case PickPlace:
		p, err := g.ParsePlace(word)
		return PlaceValue(p), err
	case PickWord:
		if n := ident.IndexFunc(arg.Choices, word, plainWord); n >= 0 {
			return arg.Choices[n], nil
		}
		return Text(word), nil
	case PickFriends, PickEnemies:
		return g.parseGroup(arg, word)
	}
	if strings.Contains(word, ",") {
		return Value{}, fmt.Errorf("its %s is one unit, not a list", arg.Name)
	}
	u, err := g.parseUnit(word, party{g.ToAct(), arg.IsHostile()})
	if err != nil && ident.Index(g.tags(), word) >= 0 {
		err = fmt.Errorf("its %s is one unit, and the tag %q stands for a list", arg.Name, word)
	}
	return u.Value(), err
}

// ParseUnit reads a unit's id, or the place that it stands on.
func (g *Game) ParseUnit(word string) (Unit, error) { return g.parseUnit(word, everyone) }

func (g *Game) parseUnit(word string, likely party) (Unit, error) {
	if err := g.outOfSight(word); err != nil {
		return NoUnit, err
	}
	if u := g.Find(word); u != NoUnit {
		return u, nil
	}
	p, err := g.ParsePlace(word)
	if err != nil {
		return NoUnit, fmt.Errorf("there is no unit %q%s", word, suggest.Hint(word, g.UnitIDs()))
	}
	units := g.within(nil, likely, p, 0, InSquares)
	if len(units) == 0 {
		units = g.UnitsAt(nil, p)
	}
	// A place stands for the unit that fills it, rather than for those that only share it.
	if filling := slices.DeleteFunc(slices.Clone(units), func(u Unit) bool { return g.Size(u) == 0 }); len(filling) > 0 {
		units = filling
	}
	switch len(units) {
	case 0:
		zone := g.rules.Board.Zone(p)
		if near := g.UnitsAt(nil, zone); len(near) > 0 {
			return NoUnit, fmt.Errorf("no unit stands on %s, but %s holds %s", g.rules.Board.Name(p), g.rules.Board.Name(zone), g.joinIDs(near))
		}
		return NoUnit, fmt.Errorf("no unit stands on %s", g.rules.Board.Name(p))
	case 1:
		return units[0], nil
	}
	return NoUnit, fmt.Errorf("%s holds %s; name one of them", g.rules.Board.Name(p), g.joinIDs(units))
}

// ParsePlace reads a place's coordinates, or its name on the map with hyphens for spaces.
func (g *Game) ParsePlace(word string) (Place, error) {
	p, err := g.rules.Board.Parse(word)
	if err == nil {
		return p, nil
	}
	for _, label := range g.rules.Labels {
		if ident.Same(strings.ReplaceAll(label.Text, " ", "-"), strings.ReplaceAll(word, " ", "-")) {
			return label.At, nil
		}
	}
	return Nowhere, err
}

func (g *Game) findOption(word string) int {
	if g.open == nil {
		return -1
	}
	options := g.Words(g.open.question.Options)
	if n := slices.Index(options, word); n >= 0 {
		return n
	}
	return slices.IndexFunc(options, func(option string) bool { return sameWords(option, word) })
}

func sameWords(a, b string) bool { return slices.EqualFunc(Fields(a), Fields(b), ident.Same) }

func (g *Game) parseAnswer(word string) (Order, error) {
	if g.open == nil {
		return Order{}, errors.New("no question is open")
	}
	if n := g.findOption(word); n >= 0 {
		return g.rules.answerWith(n), nil
	}
	if hint := suggest.Hint(word, g.Words(g.open.question.Options)); hint != "" {
		return Order{}, fmt.Errorf("%q is not one of the answers%s", word, hint)
	}
	return Order{}, errors.New(g.pendingQuestion())
}

// Complete lists the words that can follow the whole words of an unfinished order, so that it can end up legal.
func (g *Game) Complete(words []string) (next []string, err error) {
	defer g.rescue(g.frame, &err)
	if len(words) == 0 {
		return nil, nil
	}
	action := g.rules.Action(words[0])
	if action == g.rules.answer && g.open != nil && g.unknowable(&Order{Action: action}) == nil && len(words) == 1 {
		return g.Words(g.open.question.Options), nil
	}
	if action == nil || action.DisabledBy != nil || g.open != nil || g.over || g.unknowable(&Order{Action: action}) != nil {
		return nil, nil
	}
	o, given, unreadable := g.parseArgs(action, words[1:], false)
	if unreadable != nil || given == len(action.Args) {
		return nil, nil
	}
	for i := range given {
		if g.argProblem(&Call{Order: o, Side: g.side}, i, false) != "" {
			return nil, nil
		}
	}
	for _, order := range g.continuations(o, given) {
		if value := order.Arg(given); !value.IsNil() && g.unknowable(&order) == nil {
			next = append(next, g.Word(value))
		}
	}
	if action.Args[given].IsList() {
		next = append(next, g.fittingTags(o, given)...)
	}
	slices.Sort(next)
	return slices.Compact(next), nil
}

// fittingTags lists the tags that, as the list in argument i, can lead to a legal order.
func (g *Game) fittingTags(o Order, i int) []string {
	return slices.DeleteFunc(g.tags(), func(tag string) bool {
		list, err := g.parseGroup(&o.Action.Args[i], tag)
		if err != nil || len(list.List()) < 2 || o.Set(i, list) != nil || g.argProblem(&Call{Order: o, Side: g.side}, i, false) != "" {
			return true
		}
		l := g.takeLister(nil, NoUnit)
		l.list(o, i+1)
		return len(l.out) == 0
	})
}

func (g *Game) continuations(o Order, given int) []Order {
	arg := &o.Action.Args[given]
	if arg.listed() {
		l := g.takeLister(nil, NoUnit)
		l.list(o, given)
		return l.out
	}
	values := arg.Choices
	if arg.isUnit() {
		for u := range Unit(len(g.units)) {
			values = append(values, u.Value())
		}
	}
	var orders []Order
	for _, value := range values {
		if o.Set(given, value) == nil && g.Judge(&Call{Order: o}, false) == nil {
			orders = append(orders, o)
		}
	}
	return orders
}
