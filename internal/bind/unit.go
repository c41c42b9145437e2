package bind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/words/ident"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

type unitHandle struct {
	lua.LUserData
	view *view
	unit kernel.Unit
}

// unitFields come after the mods' own stats and variables, so that a new one here breaks no mod.
var unitFields = fields[*unitHandle]{
	"zone": func(h *unitHandle) lua.LValue {
		if at := h.view.g.At(h.unit); at != kernel.Nowhere {
			return h.view.place(h.view.board().Zone(at))
		}
		return lua.LNil
	},
	"known": func(h *unitHandle) lua.LValue { return h.view.p.visibilityWord(h.view.g.Known(h.unit)) },
}

var unitMethods = methods[*unitHandle]{
	"is": func(h *unitHandle, a args) int {
		a.at(1).table()
		filter := h.view.p.boundFilter(a.at(1))
		for i := range filter.Tests {
			h.view.g.Peek(filter.Tests[i].Var(), int(h.present()))
		}
		return a.give(boolean(h.view.g.Matches(h.present(), filter)))
	},
	"base": func(h *unitHandle, a args) int {
		stat := h.view.p.statOf(a.at(1))
		h.view.g.Peek(stat, int(h.present()))
		return a.give(h.view.toLua(h.view.g.Base(h.unit, stat)))
	},
}

func (p *Program) statOf(o operand) *kernel.Var {
	return named(o, "stat", func(name string) *kernel.Var { return p.rules.Var(kernel.OnUnit, name) },
		func() []string { return p.rules.VarNames(kernel.OnUnit) })
}

// present fails for a unit that was spawned in a trace that has since been unwound.
func (h *unitHandle) present() kernel.Unit {
	if int(h.unit) >= h.view.g.UnitCount() {
		panic(&kernel.Fault{Message: "this unit is no longer part of the game; keep its id, not the unit"})
	}
	return h.unit
}

func (h *unitHandle) Field(key lua.LValue, memo *any) lua.LValue {
	v := h.view
	m := v.p.meaningAt(key, memo)
	if stat := m.vars[kernel.OnUnit]; stat != nil {
		value := v.toLua(v.g.Stat(h.present(), stat))
		if v.g.Peek(stat, int(h.unit)); m.name == "tags" {
			return v.p.tagList(value.(*lua.LTable))
		}
		return value
	}
	h.present()
	if m.unit != nil {
		return m.unit(h)
	}
	if m.unitMethod != nil {
		return m.unitMethod
	}
	return noField(h, m.name, v.p.rules.VarNames(kernel.OnUnit), sortedKeys(unitFields), sortedKeys(unitMethods))
}

func (h *unitHandle) SetField(key, value lua.LValue) {
	v, name := h.view, fieldName(key)
	stat := v.p.meaningOf(name).vars[kernel.OnUnit]
	if stat == nil {
		undeclared(v.p, kernel.OnUnit, name)
	}
	v.g.SetBase(h.present(), stat, v.stored(stat, operand{value, "a unit", name, 0}))
}

// undeclared fails for a variable that no mod declares.
func undeclared(p *Program, on kernel.Scope, name string) {
	hint := suggest.Hint(name, slices.DeleteFunc(p.rules.VarNames(on), func(known string) bool { return known == name }))
	if hint == "" {
		hint = "; declare it with rules.var(\"" + name + "\", { on = \"" + on.String() + "\", default = ... })"
	}
	failf("there is no %s variable %q%s", on, name, hint)
}

func (h *unitHandle) Equals(other lua.LValue) bool {
	if o, ok := as[*unitHandle](other); ok {
		if o.view == h.view || h.view.g.SharesNumber(o.view.g, h.unit) {
			return o.unit == h.unit
		}
		return o.String() == h.String()
	}
	return isNamed(h, other)
}

// isNamed reports whether other is the text that names h.
func isNamed(h handle, other lua.LValue) bool {
	text, ok := other.(lua.LString)
	return ok && ident.Same(string(text), h.String())
}

func (h *unitHandle) String() string { return h.view.g.Info(h.present()).ID }

func (h *unitHandle) kind() string { return "a unit" }
