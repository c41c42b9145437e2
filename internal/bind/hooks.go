package bind

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
)

// rule is a Lua function that the engine calls.
type rule struct {
	p      *Program
	fn     *lua.LFunction
	steps  int
	origin kernel.Origin
	timing *HookTime
}

func (p *Program) newRule(fn operand, steps int, origin kernel.Origin, kind string) *rule {
	r := &rule{p: p, fn: fn.callable(), steps: steps, origin: origin}
	mustTakeGameFirst(r.fn)
	p.keep(r.fn)
	if p.profiler != nil {
		r.timing = p.profiler.add(origin, kind)
	}
	return r
}

// call runs the rule for g. After a failure, whoever next enters Lua sets ruling afresh.
func (r *rule) call(g *kernel.Game, values ...lua.LValue) (first, second lua.LValue) {
	outer := r.p.ruling
	r.p.ruling = g
	if r.timing != nil {
		defer r.p.profiler.time(r.timing)()
	}
	first, second = r.p.vm.Call(r.fn, r.p.budget(r.steps, g), values...)
	r.p.ruling = outer
	return first, second
}

// unitsABudget is the size of battle that the step budgets are for.
const unitsABudget = 500

// budget grows with a larger battle, so that a rule which looks at each unit works for any number. g may be nil.
func (p *Program) budget(steps int, g *kernel.Game) int {
	units := len(p.rules.Roster)
	if g != nil {
		units = g.UnitCount()
	}
	return steps / unitsABudget * max(units, unitsABudget)
}

// returned blames the rule itself, as its Lua is no longer running.
func (r *rule) returned(got lua.LValue, wanted string) {
	panic(&kernel.Fault{Origin: r.origin, Message: fmt.Sprintf("%s returned %s; it must return %s", r.origin.Name(), describe(got), wanted)})
}

func (r *rule) resolve(g *kernel.Game, c *kernel.Call) {
	v := r.p.view(g)
	r.call(g, v.self(), v.order(c))
}

func (r *rule) allow(g *kernel.Game, c *kernel.Call) (ok bool, reason string) {
	v := r.p.view(g)
	verdict, why := r.call(g, v.self(), v.order(c))
	switch verdict := verdict.(type) {
	case lua.LBool:
		if text, worded := why.(lua.LString); worded && !bool(verdict) {
			return false, clip(string(text))
		}
		return bool(verdict), ""
	case *lua.LNilType:
		if why == lua.LNil {
			return true, ""
		}
	}
	r.returned(verdict, `nothing to allow the order, or false and a reason: return false, "why not"`)
	return false, ""
}

func (r *rule) waive(g *kernel.Game, c *kernel.Call) (ok bool, reason string) {
	v := r.p.view(g)
	verdict, _ := r.call(g, v.self(), v.order(c))
	return lua.LVAsBool(verdict), ""
}

func (r *rule) replace(g *kernel.Game, c *kernel.Call, original func()) {
	v := r.p.view(g)
	r.call(g, v.self(), v.order(c), r.p.function(func(args) int { original(); return 0 }, "original"))
}

func (r *rule) modify(g *kernel.Game, subject any, value kernel.Value, context any) kernel.Value {
	v := r.p.view(g)
	before := v.toLua(value)
	after, _ := r.call(g, v.self(), v.fromEngine(subject), before, v.fromEngine(context))
	if after == before && value.Kind() != kernel.KindList {
		return value
	}
	return r.result(after)
}

func (r *rule) result(got lua.LValue) kernel.Value {
	value, wanted := r.p.fromLua(got)
	if wanted != "" {
		r.returned(got, wanted)
	}
	return value
}

// fromEngine converts the subject or the context of a modifier.
func (v *view) fromEngine(x any) lua.LValue {
	switch x := x.(type) {
	case kernel.Unit:
		return v.unit(x)
	case *kernel.Call:
		return v.order(x)
	case kernel.SideIndex:
		return v.p.sideID(int(x))
	case *kernel.Event:
		h := &eventHandle{view: v, event: x}
		return v.p.adopt(&h.LUserData, h)
	case nil:
		return lua.LNil
	default:
		return x.(lua.LValue)
	}
}

// toEngine lets the engine see a unit or an order, for a hook's `where` and `verbs`.
func (v *view) toEngine(o operand) any {
	switch h := handleOf(o.LValue).(type) {
	case *unitHandle:
		return v.unitOf(o)
	case *orderHandle:
		if h.call.Host == h {
			return h.call
		}
	}
	return o.LValue
}

// on lends the handler a handle from a pool. A frozen script has nowhere to keep it.
func (r *rule) on(g *kernel.Game, e *kernel.Event) {
	p, v := r.p, r.p.view(g)
	if data, ok := e.Data.(lua.LValue); ok {
		r.call(g, v.self(), data)
		return
	}
	var h *eventHandle
	if n := len(p.events); n > 0 {
		h, p.events = p.events[n-1], p.events[:n-1]
	} else {
		h = &eventHandle{}
		p.adopt(&h.LUserData, h)
	}
	h.view, h.event = v, e
	r.call(g, v.self(), &h.LUserData)
	p.events = append(p.events, h)
}

func (r *rule) candidates(g *kernel.Game, soFar *kernel.Call) []kernel.Value {
	v := r.p.view(g)
	got, _ := r.call(g, v.self(), v.order(soFar))
	if got.Type() != lua.LTTable {
		r.returned(got, "a list, which may be empty: {}")
	}
	return r.result(got).List()
}

func (r *rule) refusal(g *kernel.Game, soFar *kernel.Call, value kernel.Value) string {
	v := r.p.view(g)
	got, _ := r.call(g, v.self(), v.order(soFar), v.toLua(value))
	text, worded := got.(lua.LString)
	if !worded && got != lua.LNil {
		r.returned(got, "the reason as text, or nothing for the usual one")
	}
	return clip(string(text))
}

func (r *rule) friendlyGroups(g *kernel.Game, soFar *kernel.Call) [][]kernel.Unit {
	return r.groups(g, r.p.sideID(soFar.Side))
}

func (r *rule) hostileGroups(g *kernel.Game, soFar *kernel.Call) [][]kernel.Unit {
	return r.groups(g, r.p.view(g).order(soFar))
}

func (r *rule) groups(g *kernel.Game, subject lua.LValue) [][]kernel.Unit {
	const wanted = "a list of lists of units"
	got, _ := r.call(g, r.p.view(g).self(), subject)
	t, ok := got.(*lua.LTable)
	if !ok {
		r.returned(got, wanted)
	}
	groups := make([][]kernel.Unit, t.Len())
	for i := range groups {
		group := r.result(t.RawGetInt(i + 1))
		if group.Kind() != kernel.KindList {
			r.returned(got, wanted)
		}
		for _, member := range group.List() {
			if member.Kind() != kernel.KindUnit {
				r.returned(got, wanted)
			}
			groups[i] = append(groups[i], member.Unit())
		}
	}
	return groups
}
