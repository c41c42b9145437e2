package kernel

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/internal/words/ident"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

// Vocabulary is what Seal cannot see for itself.
type Vocabulary struct {
	// Events and Values are the names that the mods emit and offer.
	Events, Values []string
	// AnyEvent and AnyValue say that those lists may be incomplete.
	AnyEvent, AnyValue bool
	// Heard, if set, says whose event a mod's handler means, of a name that is not reserved: the engine's, a mod's, or either.
	Heard func(mod, event string) (engines, mods bool)
	// Foreign reports whether an unknown key of the scenario belongs to a mod that is not loaded.
	Foreign func(on Scope, name string) bool
}

// sealer gathers independent mistakes, so that they are reported together.
type sealer struct {
	*Rules
	Vocabulary
	faults   []error
	reported map[Fault]bool
}

func (s *sealer) report(origin Origin, format string, args ...any) {
	// One hook may have several subjects, and several types may inherit one stat.
	if fault := faultAt(origin, format, args...); !s.reported[*fault] {
		s.reported[*fault] = true
		s.faults = append(s.faults, fault)
	}
}

func (s *sealer) check(origin Origin, err error) {
	if err != nil {
		s.report(origin, "%v", err)
	}
}

// Seal resolves every name, and lays out the opening position. Nothing may be added afterwards.
// Its error joins one *Fault for each mistake.
func (r *Rules) Seal(vocabulary Vocabulary) error {
	s := &sealer{Rules: r, Vocabulary: vocabulary, reported: map[Fault]bool{}}
	if len(r.Terrain) > MaxTerrain {
		return faultAt(r.Terrain[MaxTerrain].Origin, "a game has at most %d kinds of terrain", MaxTerrain)
	}
	s.buildTypes()
	r.closures, r.edgeClosures = s.closuresOf(r.Terrain), s.closuresOf(r.Edges)
	for _, t := range r.Types {
		if t.closed = r.closures.byWord["all"] | r.closures.byWord[t.Name]; r.mobility != nil {
			t.closed |= r.closures.byWord[t.row[r.mobility.index].Text()]
		}
	}
	for _, name := range sortedKeys(r.movements) {
		s.check(r.movements[name].Origin, r.bindMovement(r.movements[name]))
	}
	for _, name := range sortedKeys(r.sights) {
		s.check(r.sights[name].Origin, r.bindSight(r.sights[name]))
	}
	for _, action := range r.actions {
		s.check(action.Origin, r.bindAction(action))
	}
	s.bindPhases()
	s.bindHooks()
	for _, a := range r.actions {
		a.pricedByLastPlace = a.Cost.byTerrain != nil && len(a.costs)+len(a.pools) == 0 && a.listedArgs>>a.placeArg == 1
	}
	r.secrets = len(r.concealers) > 0 || slices.ContainsFunc(r.actions, func(a *Action) bool { return a.Secret }) ||
		slices.ContainsFunc(slices.Concat(r.vars[:]...), func(v *Var) bool { return v.Secret })
	s.buildOpening()
	return errors.Join(s.faults...)
}

func (s *sealer) bindHooks() {
	s.handlers, s.values = map[string][]*Hook{}, map[string][]*Hook{}
	byName := map[string][]*Hook{}
	for _, h := range s.hooks {
		if h.Kind != HookDisable {
			byName[h.Name()] = append(byName[h.Name()], h)
		}
	}
	s.disable(byName)
	ordered := slices.Clone(s.hooks)
	slices.SortStableFunc(ordered, func(a, b *Hook) int { return cmp.Compare(a.Stage, b.Stage) })
	for _, h := range ordered {
		if h.DisabledBy == nil && s.narrow(h) {
			s.bindHook(h, byName)
		}
	}
	for i, name := range EngineEvents {
		if s.builtIn[i] = s.handlers[name]; i >= len(ReservedEvents) && s.Heard != nil {
			s.shareEvent(i, name)
		}
	}
	for _, v := range s.vars[OnUnit] {
		if v.stored = len(v.modifiers) == 0; !v.stored {
			v.slot = s.cachedStats
			s.cachedStats++
		}
	}
}

// shareEvent parts the handlers of a later event of the engine's from those of a mod's event of the same name.
func (s *sealer) shareEvent(i int, name string) {
	hooks := s.handlers[name]
	s.builtIn[i], s.handlers[name] = nil, nil
	for _, h := range hooks {
		engines, mods := s.Heard(h.Mod, name)
		if engines {
			s.builtIn[i] = append(s.builtIn[i], h)
		}
		if mods {
			s.handlers[name] = append(s.handlers[name], h)
		} else {
			s.refuseNarrowing(h)
		}
	}
}

// narrow binds the hook's Where, Verbs and Phases, and reports whether it could.
func (s *sealer) narrow(h *Hook) bool {
	if err := s.Bind(h.Where); err != nil {
		if !h.Lenient {
			s.check(h.Origin, err)
		}
		return false
	}
	var err error
	if h.barred, err = s.barredOutside(h.Phases); !h.Lenient {
		s.check(h.Origin, err)
	}
	if len(h.Verbs) > 0 {
		h.actions = make([]bool, len(s.actions))
	}
	for _, verb := range h.Verbs {
		for _, action := range s.actionsFor(h, verb) {
			h.actions[action.index] = true
		}
	}
	return true
}

func (s *sealer) bindHook(h *Hook, byName map[string][]*Hook) {
	switch h.Kind {
	case HookAllow:
		for _, action := range s.actionsFor(h, h.Subject) {
			action.allows = append(action.allows, h)
		}
	case HookReplace:
		for _, action := range s.actionsFor(h, h.Subject) {
			action.replacements = append(action.replacements, h)
		}
	case HookWaive:
		s.bindWaiver(h, s.targets(h, byName))
	case HookModify:
		s.bindModifier(h)
	case HookOn:
		known := slices.Concat(EngineEvents[:], s.Events)
		if !s.AnyEvent && !slices.Contains(known, h.Subject) {
			s.unknown(h, "event", h.Subject, known)
		}
		if slices.Contains(sideEventNames, h.Subject) {
			s.refuseNarrowing(h)
		}
		s.handlers[h.Subject] = append(s.handlers[h.Subject], h)
	case HookVisibility:
		s.concealers = append(s.concealers, h)
	case HookDisable, HookScore, HookGauge, HookTactic:
	}
}

// refuseNarrowing is for a hook whose subject has no unit and no order.
func (s *sealer) refuseNarrowing(h *Hook) {
	if h.Where != nil || h.actions != nil {
		s.report(h.Origin, "%q is about no unit or order, so with `where` or `verbs` this hook would never run; test inside it", h.Subject)
	}
}

func (s *sealer) bindWaiver(h *Hook, targets []*Hook) {
	vetoes := 0
	for _, target := range targets {
		if target.Kind == HookAllow {
			target.waivers = append(target.waivers, h)
			vetoes++
		}
	}
	if vetoes == 0 && len(targets) > 0 {
		s.report(h.Origin, "%q is not a rules.allow, so it has no veto to waive; use rules.disable to drop it", h.Subject)
	}
}

// EngineValues are the values, besides stats, that the engine itself offers to modifiers.
var EngineValues = []string{"cost", "pool", "points", "damage"}

func (s *sealer) bindModifier(h *Hook) {
	stat := s.Var(OnUnit, h.Subject)
	offered := slices.Contains(s.Values, h.Subject)
	switch {
	case h.Subject == "cost" || h.Subject == "pool":
		s.bindPrice(h)
		return
	case h.Subject == "points":
		s.refuseNarrowing(h)
	case slices.Contains(EngineValues, h.Subject):
	case stat != nil && stat.core != notCore:
		s.report(h.Origin, "a unit's %s cannot have modifiers; modify a stat, or \"damage\"", h.Subject)
	case stat != nil && h.actions != nil && !offered:
		s.report(h.Origin, "a unit's %s is the same in every order, so its modifiers take no `verbs`", h.Subject)
	case stat != nil:
		h.stat, stat.modifiers = stat, append(stat.modifiers, h)
	case !offered && !s.AnyValue:
		s.unknown(h, "stat or value", h.Subject, slices.Concat(s.VarNames(OnUnit), s.Values, EngineValues))
	}
	s.values[h.Subject] = append(s.values[h.Subject], h)
}

func (s *sealer) bindPrice(h *Hook) {
	for _, action := range s.actions {
		switch {
		case action.builtIn, h.actions != nil && !h.actions[action.index]:
		case h.Subject == "cost":
			action.costs = append(action.costs, h)
		default:
			action.pools = append(action.pools, h)
		}
	}
}

// actionsFor resolves a verb, "tag:NAME", or "*" for every action that a mod defines.
func (s *sealer) actionsFor(h *Hook, subject string) []*Action {
	tag, tagged := strings.CutPrefix(subject, "tag:")
	var found []*Action
	for _, action := range s.actions {
		if subject == "*" && !action.builtIn || tagged && slices.Contains(action.Tags, tag) ||
			ident.Same(action.Verb, subject) && action != s.answer {
			found = append(found, action)
		}
	}
	if len(found) == 0 && !tagged && subject != "*" {
		s.unknown(h, "verb", subject, s.Verbs())
	}
	return found
}

func (s *sealer) targets(h *Hook, byName map[string][]*Hook) []*Hook {
	if len(byName[h.Subject]) == 0 {
		known := sortedKeys(byName)
		for _, name := range known {
			if strings.HasSuffix(name, "/"+h.Subject) {
				s.report(h.Origin, "a label is written with its mod; did you mean %q?", name)
				return nil
			}
		}
		s.unknown(h, "label", h.Subject, known)
	}
	return byName[h.Subject]
}

func (s *sealer) unknown(h *Hook, what, name string, known []string) {
	const format = "rules.%s: there is no %s %q%s"
	if !h.Lenient {
		s.report(h.Origin, format, h.Kind, what, name, suggest.HintOrList(name, known))
	} else if hint := suggest.Hint(name, known); hint != "" {
		s.doubts = append(s.doubts, faultAt(h.Origin, format, h.Kind, what, name, hint))
	}
}
