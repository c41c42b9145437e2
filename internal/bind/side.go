package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
)

type sideHandle struct {
	lua.LUserData
	view *view
	side int
	vars *varsHandle
}

func (h *sideHandle) info() *kernel.Side { return &h.view.p.rules.Sides[h.side] }

var sideFields = fields[*sideHandle]{
	"id":       func(h *sideHandle) lua.LValue { return h.view.p.sideID(h.side) },
	"name":     func(h *sideHandle) lua.LValue { return lua.LString(h.info().Name) },
	"baseline": func(h *sideHandle) lua.LValue { return luaText(h.view.p.textValue(h.info().Baseline)) },
	"enemy":    func(h *sideHandle) lua.LValue { return h.view.p.sideID(h.view.g.NextSide(h.side)) },
	"playing":  func(h *sideHandle) lua.LValue { return boolean(h.view.g.Playing(h.side)) },
	"points":   func(h *sideHandle) lua.LValue { return integer(h.view.g.AllPoints(h.side)) },
	"vars":     func(h *sideHandle) lua.LValue { return &h.vars.LUserData },
}

func (h *sideHandle) Field(key lua.LValue, memo *any) lua.LValue {
	m := h.view.p.meaningAt(key, memo)
	return fieldOf(h, m.side, m.name, sideFields)
}

func (h *sideHandle) SetField(key, _ lua.LValue) { readOnly(h, key) }

func (h *sideHandle) Equals(other lua.LValue) bool {
	if o, ok := as[*sideHandle](other); ok {
		return o.side == h.side
	}
	return isNamed(h, other)
}

func (h *sideHandle) String() string { return h.info().ID }

func (h *sideHandle) kind() string { return "a side" }

// sideList is game.sides: a list that also finds a side by its id.
type sideList struct {
	lua.LUserData
	p     *Program
	sides []*sideHandle
}

func (v *view) sideList() lua.LValue {
	if v.sides == nil {
		v.sides = &sideList{p: v.p}
		v.p.adopt(&v.sides.LUserData, v.sides)
		for side := range v.p.rules.Sides {
			h := &sideHandle{view: v, side: side, vars: v.newVars(kernel.OnSide, side)}
			v.p.adopt(&h.LUserData, h)
			v.sides.sides = append(v.sides.sides, h)
		}
	}
	return &v.sides.LUserData
}

func (l *sideList) Len() int { return len(l.sides) }

func (l *sideList) Field(key lua.LValue, _ *any) lua.LValue {
	n, numbered := wholeNumber(key)
	switch {
	case !numbered:
		n = l.p.sideOf(operand{key, "game.sides", "the key", 0}) + 1
	case n < 1 || n > len(l.sides):
		return lua.LNil
	}
	return &l.sides[n-1].LUserData
}

func (l *sideList) SetField(key, _ lua.LValue) { readOnly(l, key) }

func (l *sideList) Equals(other lua.LValue) bool { return handleOf(other) == l }

func (l *sideList) String() string { return "the sides" }

func (l *sideList) kind() string { return "the list of sides" }

// varsHandle holds the variables of the game, a side or a zone.
type varsHandle struct {
	lua.LUserData
	view  *view
	on    kernel.Scope
	owner int
}

func (v *view) newVars(on kernel.Scope, owner int) *varsHandle {
	h := &varsHandle{view: v, on: on, owner: owner}
	v.p.adopt(&h.LUserData, h)
	return h
}

func (h *varsHandle) variable(key lua.LValue, memo *any) *kernel.Var {
	variable := h.view.p.meaningAt(key, memo).vars[h.on]
	if variable == nil {
		undeclared(h.view.p, h.on, fieldName(key))
	}
	return variable
}

func (h *varsHandle) Field(key lua.LValue, memo *any) lua.LValue {
	variable := h.variable(key, memo)
	h.view.g.Peek(variable, h.owner)
	return h.view.toLua(h.view.g.Get(variable, h.owner))
}

func (h *varsHandle) SetField(key, value lua.LValue) {
	variable := h.variable(key, nil)
	h.view.g.Set(variable, h.owner, h.view.stored(variable, operand{value, "vars", variable.Name, 0}))
}

func (h *varsHandle) Equals(other lua.LValue) bool { return handleOf(other) == h }

func (h *varsHandle) String() string { return h.kind() }

func (h *varsHandle) kind() string { return "the variables of a " + h.on.String() }

type objectiveHandle struct {
	lua.LUserData
	view  *view
	index int
}

func (v *view) objectiveHandles() []lua.LValue {
	for i := len(v.objectives); i < len(v.p.rules.Objectives); i++ {
		h := &objectiveHandle{view: v, index: i}
		v.objectives = append(v.objectives, v.p.adopt(&h.LUserData, h))
	}
	return v.objectives
}

func (v *view) objectiveList() lua.LValue {
	return listOf(v.p, v.objectiveHandles(), func(h lua.LValue) lua.LValue { return h })
}

func (h *objectiveHandle) info() *kernel.Objective { return &h.view.p.rules.Objectives[h.index] }

var objectiveFields = fields[*objectiveHandle]{
	"at":          func(h *objectiveHandle) lua.LValue { return h.view.place(h.info().At) },
	"name":        func(h *objectiveHandle) lua.LValue { return lua.LString(h.String()) },
	"points":      func(h *objectiveHandle) lua.LValue { return integer(h.info().Points) },
	"side":        func(h *objectiveHandle) lua.LValue { return h.view.p.sideID(h.info().Side) },
	"first_owner": func(h *objectiveHandle) lua.LValue { return h.view.p.sideID(h.info().Owner) },
	"owner":       func(h *objectiveHandle) lua.LValue { return h.view.p.sideID(h.view.g.Owner(h.index)) },
}

func (h *objectiveHandle) Field(key lua.LValue, memo *any) lua.LValue {
	m := h.view.p.meaningAt(key, memo)
	return fieldOf(h, m.objective, m.name, objectiveFields)
}

func (h *objectiveHandle) SetField(key, value lua.LValue) {
	if fieldName(key) != "owner" {
		readOnly(h, key)
	}
	h.view.g.SetOwner(h.index, h.view.p.sideOrNone(operand{value, "an objective", "owner", 0}))
}

func (h *objectiveHandle) Equals(other lua.LValue) bool {
	if o, ok := as[*objectiveHandle](other); ok {
		return o.index == h.index
	}
	return isNamed(h, other)
}

func (h *objectiveHandle) String() string {
	if h.info().Name != "" {
		return h.info().Name
	}
	return h.view.board().Name(h.info().At)
}

func (h *objectiveHandle) kind() string { return "an objective" }
