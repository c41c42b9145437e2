package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/evaluate"
	"github.com/sandtable/sandtable/internal/sandbox"
)

// evaluatorHandle judges positions and orders for an opponent.
type evaluatorHandle struct {
	lua.LUserData
	p *Program
	*evaluate.Evaluator
}

var evaluatorMethods = methods[*evaluatorHandle]{
	"worth":     (*evaluatorHandle).worth,
	"weigh":     (*evaluatorHandle).weigh,
	"shortlist": (*evaluatorHandle).shortlist,
}

func (h *evaluatorHandle) Field(key lua.LValue, _ *any) lua.LValue {
	if method := h.p.evaluatorMethods[fieldName(key)]; method != nil {
		return method
	}
	return noField(h, fieldName(key), sortedKeys(h.p.evaluatorMethods))
}

func (h *evaluatorHandle) SetField(key, _ lua.LValue) { readOnly(h, key) }

func (h *evaluatorHandle) Equals(other lua.LValue) bool { return handleOf(other) == h }

func (h *evaluatorHandle) String() string { return h.kind() }

func (h *evaluatorHandle) kind() string { return "an evaluator" }

// reckon runs f, which may set off hooks, for an opponent.
func (v *view) reckon(a args, f func()) { _ = v.imagine(a, func() error { return v.g.Guard(f) }) }

func (v *view) evaluator(a args) int {
	h := &evaluatorHandle{p: v.p}
	model, outlook := v.modelOf(a.at(1)), v.outlookOf(a.at(2))
	v.p.vm.Charge(v.copySteps())
	v.reckon(a, func() { h.Evaluator = evaluate.New(v.g, model, outlook) })
	return a.give(v.p.adopt(&h.LUserData, h))
}

func gameOf(o operand) *view {
	v, ok := as[*view](o.LValue)
	if !ok {
		o.wrong("a game")
	}
	return v
}

var worthParts = []string{"armies", "points", "gauges", "threats", "stance", "mods"}

func (h *evaluatorHandle) worth(a args) int {
	v := gameOf(a.at(1))
	h.p.vm.Charge(v.copySteps())
	var worth float64
	var parts evaluate.Parts
	v.reckon(a, func() { worth, parts = h.Worth(v.g) })
	mods := lua.LNil
	if h.p.rules.IsModified(evaluate.Value) {
		mods = lua.LNumber(worth - parts.Armies - parts.Points - parts.Gauges - parts.Threats - parts.Stance)
	}
	return a.give(lua.LNumber(worth), record(worthParts,
		lua.LNumber(parts.Armies), lua.LNumber(parts.Points), lua.LNumber(parts.Gauges), lua.LNumber(parts.Threats), lua.LNumber(parts.Stance), mods))
}

var weighKeys = []string{"samples", "prefer", "luck"}

var trialKeys = []string{"mean", "error", "spent", "game", "worth"}

func (h *evaluatorHandle) weigh(a args) int {
	v := gameOf(a.at(1))
	order, s := v.orderOf(a.at(2)), a.at(3).spec(weighKeys...)
	prefer, samples := h.p.preferencesOf(s.get("prefer")), min(max(s.get("samples").integerOr(6), 1), maxListLength)
	var trial evaluate.Trial
	if refusal := v.imagine(a, func() (err error) {
		trial, err = h.Weigh(v.g, order, samples, v.luck(s.get("luck")), prefer)
		return err
	}); refusal != nil {
		return a.give(lua.LNil, lua.LString(refusal.Reason))
	}
	h.p.vm.Charge(trial.Runs * v.copySteps())
	return a.give(record(trialKeys,
		lua.LNumber(trial.Mean), lua.LNumber(trial.Error), lua.LNumber(trial.Spent), h.p.view(trial.Last).self(), lua.LNumber(trial.LastWorth)))
}

// record makes a table of a few named values.
func record(keys []string, values ...lua.LValue) *lua.LTable {
	var buffer [12]lua.LValue
	fields := buffer[:0]
	for i, key := range keys {
		fields = append(fields, lua.LString(key), values[i])
	}
	return sandbox.MakeRecord(fields...)
}

var (
	shortlistKeys  = []string{"most", "wild", "units", "target", "free", "paid", "in_place", "fielded", "luck"}
	shortlistKinds = []string{"attacks", "sallies", "moves", "others"}
)

func (h *evaluatorHandle) shortlist(a args) int {
	v, s := gameOf(a.at(1)), a.at(2).spec(shortlistKeys...)
	v.mustThink(a)
	wanted := evaluate.Wanted{
		Target: v.unitOrNone(s.get("target")), Free: s.get("free").flag(), InPlace: s.get("in_place").flag(),
		Paid: s.get("paid").flag(), Fielded: s.get("fielded").flag(),
		Most: max(s.get("most").integerOr(4), 1), Wild: max(s.get("wild").integerOr(0), 0), Luck: v.luck(s.get("luck")),
	}
	if units := s.get("units"); !units.absent() {
		wanted.Units = v.unitsOf(nil, units)
	}
	var found evaluate.Shortlist
	v.reckon(a, func() { found = h.Shortlist(v.g, wanted) })
	v.payForList(wanted.Most)
	list := func(ideas []evaluate.Idea) lua.LValue { return listOf(h.p, ideas, v.idea) }
	return a.give(record(shortlistKinds, list(found.Attacks), list(found.Sallies), list(found.Moves), list(found.Others)))
}

var ideaKeys = []string{"order", "gain", "cost", "target"}

func (v *view) idea(idea evaluate.Idea) lua.LValue {
	return record(ideaKeys, v.proposal(idea.Order, v.g.ToAct()), lua.LNumber(idea.Gain), integer(idea.Cost), v.unit(idea.Target))
}
