package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/sandbox"
)

var gameFields = fields[*view]{
	"name":       func(v *view) lua.LValue { return lua.LString(v.p.rules.Name) },
	"year":       (*view).year,
	"width":      func(v *view) lua.LValue { return integer(v.board().Width) },
	"height":     func(v *view) lua.LValue { return integer(v.board().Height) },
	"facings":    func(v *view) lua.LValue { return v.p.facings },
	"data":       func(v *view) lua.LValue { return v.p.data },
	"actions":    (*view).actions,
	"tactics":    func(v *view) lua.LValue { return v.p.tacticList },
	"stats":      (*view).stats,
	"turn":       func(v *view) lua.LValue { return integer(v.g.Turn()) },
	"turns":      func(v *view) lua.LValue { return integer(v.p.rules.Turns) },
	"side":       func(v *view) lua.LValue { return v.p.sideID(v.g.Side()) },
	"phase":      (*view).phase,
	"phasing":    func(v *view) lua.LValue { return v.p.sideID(v.g.Phasing()) },
	"go":         func(v *view) lua.LValue { return integer(v.g.Go()) },
	"to_act":     func(v *view) lua.LValue { return v.p.sideID(v.g.ToAct()) },
	"points":     func(v *view) lua.LValue { return integer(v.g.AllPoints(v.g.Side())) },
	"sides":      (*view).sideList,
	"objectives": (*view).objectiveList,
	"question":   (*view).question,
	"viewer":     func(v *view) lua.LValue { return v.p.sideID(max(v.g.Viewer(), kernel.NoSide)) },
	"marks":      (*view).marks,
	"over":       func(v *view) lua.LValue { return boolean(v.g.Over()) },
	"winner":     func(v *view) lua.LValue { return v.p.sideID(v.g.Result().Winner) },
	"reason":     func(v *view) lua.LValue { return textOrNil(v.g.Result().Reason) },
	"vars": func(v *view) lua.LValue {
		if v.vars == nil {
			v.vars = v.newVars(kernel.OnGame, 0)
		}
		return &v.vars.LUserData
	},
}

func (v *view) phase() lua.LValue {
	if v.g.Phase() == "" {
		return lua.LNil
	}
	return luaText(v.p.textValue(v.g.Phase()))
}

func (v *view) year() lua.LValue {
	if v.p.rules.Year == 0 {
		return lua.LNil
	}
	return integer(v.p.rules.Year)
}

func (v *view) actions() lua.LValue {
	p := v.p
	if p.actions == nil {
		p.actions = listOf(p, p.rules.Offered(), p.actionTable)
		p.vm.Freeze(p.actions)
	}
	return p.actions
}

func (p *Program) actionTable(action *kernel.Action) lua.LValue {
	t := p.table()
	t.RawSetString("verb", lua.LString(action.Verb))
	t.RawSetString("mod", lua.LString(action.Origin.Mod))
	t.RawSetString("tags", p.tagsOf(action))
	return t
}

func (v *view) stats() lua.LValue {
	return v.p.tagList(listOf(v.p, v.p.rules.VarNames(kernel.OnUnit), func(name string) lua.LValue { return lua.LString(name) }))
}

// questionTable has the order that asks, unless that is nil.
func (v *view) questionTable(q *kernel.Question, order lua.LValue) *lua.LTable {
	return sandbox.MakeRecord(
		lua.LString("side"), v.p.sideID(q.Side), lua.LString("name"), lua.LString(q.Name),
		lua.LString("options"), listOf(v.p, q.Options, v.toLua), lua.LString("prompt"), textOrNil(q.Prompt),
		lua.LString("group"), textOrNil(q.Group), lua.LString("order"), order,
	)
}

func (v *view) question() lua.LValue {
	q := v.g.Question()
	if q == nil {
		return lua.LNil
	}
	order := lua.LNil
	if o, side, ok := v.g.Asker(); ok {
		order = v.proposal(o, side)
		h := handleOf(order).(*orderHandle)
		h.unpriced, h.legalIn = false, 0 // it is paid for, and the position has moved on
	}
	return v.questionTable(q, order)
}

func (v *view) Field(key lua.LValue, memo *any) lua.LValue {
	m := v.p.meaningAt(key, memo)
	if m.gameMethod != nil {
		return m.gameMethod
	}
	if m.game != nil {
		return m.game(v)
	}
	if m.vars[kernel.OnGame] != nil {
		failf("the game has no field %q; its variables are in game.vars, as game.vars.%[1]s", m.name)
	}
	return noField(v, m.name, sortedKeys(gameFields), sortedKeys(v.p.gameMethods))
}

func (v *view) SetField(key, _ lua.LValue) {
	if fieldName(key) == "points" {
		failf("points cannot be assigned; use game:spend or game:grant")
	}
	readOnly(v, key)
}

func (v *view) Equals(other lua.LValue) bool { return handleOf(other) == v }

func (v *view) String() string { return v.p.rules.Name }

func (v *view) kind() string { return "the game" }
