package kernel

import (
	"fmt"
	"strings"
)

// HookKind is the way in which a hook takes part.
type HookKind uint8

// The kinds of hook.
const (
	// HookAllow vetoes orders.
	HookAllow HookKind = iota
	// HookWaive lifts another hook's veto.
	HookWaive
	// HookModify changes a stat or a value.
	HookModify
	// HookOn reacts to an event.
	HookOn
	// HookReplace wraps an action's Resolve.
	HookReplace
	// HookDisable drops another hook.
	HookDisable
	// HookScore is one line of a side's score.
	HookScore
	// HookGauge is a side's value and its limit.
	HookGauge
	// HookVisibility conceals units from a side.
	HookVisibility
	// HookTactic stands for advice to opponents, so that it can be named and disabled.
	HookTactic
)

func (k HookKind) String() string {
	return [...]string{"allow", "waive", "modify", "on", "replace", "disable", "score", "gauge", "visibility", "tactic"}[k]
}

// Stages order the modifiers of one value, and EventStages the handlers of one event.
var (
	Stages      = []string{"base", "add", "scale", "limit", "final"}
	EventStages = []string{"early", "normal", "late"}
)

// DefaultStage is the index of "add" and of "normal".
const DefaultStage = 1

// Hook is one labelled ruling. Only the function that goes with its Kind is set.
type Hook struct {
	Origin
	Kind HookKind
	// Subject is a verb, "tag:NAME", a stat, a value, an event or another hook's "mod/label".
	Subject string
	Stage   int
	// Help tells the rule to players.
	Help string
	// Where, if set, passes over units that it does not match; for an order, when no actor does.
	Where *Filter
	// Verbs, if any, confines a hook that is about an order to these verbs or "tag:NAME".
	Verbs []string
	// Phases, if any, confines it to these.
	Phases []string
	// Lenient lets Subject be unknown, as it may belong to a mod that is not loaded.
	Lenient bool

	// Test serves HookAllow, with the reason for a veto, and HookWaive.
	Test func(g *Game, c *Call) (ok bool, reason string)
	// Modify's subject is a Unit, a *Call, a SideIndex, or whatever was given to Game.Value.
	Modify  func(g *Game, subject any, value Value, context any) Value
	On      func(g *Game, e *Event)
	Replace func(g *Game, c *Call, original func())
	// Measure serves HookScore and HookGauge. It is not ok for a side that has no such figure.
	Measure func(g *Game, side int) (value, limit int, ok bool)
	Conceal func(g *Game, u Unit, viewer int) Visibility

	// DisabledBy is set by Seal.
	DisabledBy *Hook

	number int32
	// readings has a bit for each set of arguments that a veto has been seen to read.
	readings uint64
	waivers  []*Hook
	barred   phaseSet
	stat     *Var   // that it modifies
	actions  []bool // by Action.index, if Verbs narrows the hook
}

// SideIndex is a side as the subject of a modifier.
type SideIndex int

// AddHook registers a hook. Hooks of one stage run in the order in which they were added.
func (r *Rules) AddHook(h Hook) error {
	key := hookKey{h.Kind, h.Subject, h.Name()}
	if old := r.hooksByKey[key]; old != nil && h.Kind != HookDisable {
		return faultAt(h.Origin, "the label %q is used twice for %s: here and at %s; rename one", h.Label, h.Subject, old.Origin.Where())
	}
	h.number, r.hooksByKey[key] = int32(len(r.hooks)), &h
	r.hooks = append(r.hooks, &h)
	if h.Measure != nil {
		r.standing = append(r.standing, &h)
	}
	return nil
}

type hookKey struct {
	kind          HookKind
	subject, name string
}

// Hooks lists every hook, in the order in which they were added.
func (r *Rules) Hooks() []*Hook { return r.hooks }

// MaxDepth is how deep hooks may call on hooks.
const MaxDepth = 180

// frame is where in the rules a game is. It is restored when an error unwinds them.
type frame struct {
	// running is true while an order is carried out, and queries counts the query hooks within it.
	running bool
	queries int
	chain   []*Origin
	// current is the innermost order being checked or carried out.
	current *Call
	// underway has the orders being carried out, and hearing the events being handled, the innermost last.
	underway []progress
	hearing  []heard
	// lifting is true while MoveAll has units in the air.
	lifting bool
	// confidant is one more than the side that alone hears of what is done, or else 0.
	confidant int
}

// InARule reports whether an action or a hook is running.
func (g *Game) InARule() bool { return len(g.chain) > 0 }

func (g *Game) enter(origin *Origin) {
	if len(g.chain) >= MaxDepth {
		panic(g.endlessChain())
	}
	g.chain = append(g.chain, origin)
}

func (g *Game) leave() { g.chain = g.chain[:len(g.chain)-1] }

func (g *Game) enterQuery(origin *Origin) {
	g.enter(origin)
	g.queries++
}

func (g *Game) leaveQuery() {
	g.queries--
	g.leave()
}

// endlessChain shows one lap of the loop that the hooks are caught in.
func (g *Game) endlessChain() *Fault {
	last := len(g.chain) - 1
	start := last - 1
	for start > last-12 && g.chain[start] != g.chain[last] {
		start--
	}
	lap := mapped(g.chain[start:], (*Origin).String)
	return &Fault{Message: fmt.Sprintf("hooks set each other off more than %d deep, so this is endless recursion:\n    %s\n"+
		"  A modifier should use the value that it is given, and a handler must stop causing its own event.",
		MaxDepth, strings.Join(lap, "\n -> "))}
}

// insteadOf says what an opponent has in place of what only an order can do.
var insteadOf = map[string]string{
	"roll dice":        "; an opponent has math.random",
	"write to the log": "; an opponent has print",
}

// mustChange fails unless the rules may change the game now.
func (g *Game) mustChange() { g.mustRun("change the game") }

func (g *Game) mustRun(wish string) {
	switch {
	case g.queries > 0 && len(g.chain) > 0:
		fail("%s only answers a query, so it cannot %s; do that in an action's resolve or in rules.on",
			g.chain[len(g.chain)-1].Name(), wish)
	case !g.running:
		fail("only an order can %s; here the game can only be read%s", wish, insteadOf[wish])
	}
}

// covers reports whether a hook about orders applies to c.
func (h *Hook) covers(g *Game, c *Call) bool {
	if g.bars(h.barred) || h.actions != nil && !h.actions[c.Action.index] {
		return false
	}
	if h.Where == nil {
		return true
	}
	var one [1]Unit
	for _, u := range c.actors(&one) {
		if g.failedTest(u, h.Where) == nil {
			return true
		}
	}
	return false
}
