package bind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/sandbox"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

// handle is a part of a game as Lua sees it: a userdata whose fields are worked out on demand.
type handle interface {
	// Field and SetField fail on a name that the handle does not have. Equals compares by id or by name.
	sandbox.Object
	String() string
	// kind reads "a unit".
	kind() string
}

// adopt makes the userdata within a handle stand for it, so that the two take one allocation.
func (p *Program) adopt(data *lua.LUserData, h handle) *lua.LUserData {
	data.Value, data.Metatable = h, p.handleMeta
	return data
}

// handleOf gives nil for any other value.
func handleOf(v lua.LValue) handle {
	if data, ok := v.(*lua.LUserData); ok {
		h, _ := data.Value.(handle)
		return h
	}
	return nil
}

// as gives the handle in v, if it is a T.
func as[T handle](v lua.LValue) (h T, ok bool) {
	if data, isData := v.(*lua.LUserData); isData {
		h, ok = data.Value.(T)
	}
	return h, ok
}

func (p *Program) newHandleMeta() *lua.LTable {
	meta := p.table()
	meta.RawSetString("__tostring", p.function(func(a args) int { return a.give(lua.LString(handleOf(a.any(1)).String())) }, "tostring"))
	return meta
}

// methods is a table of functions that are called on a T with a colon.
type methods[T handle] map[string]func(self T, a args) int

func bindMethods[T handle](p *Program, owner string, tables ...methods[T]) map[string]lua.LValue {
	bound := map[string]lua.LValue{}
	for _, table := range tables {
		for name, run := range table {
			shown := owner + ":" + name
			bound[name] = p.vm.State().NewFunction(func(*lua.LState) int {
				self, ok := as[T](p.vm.Arg(1))
				if !ok {
					failf("write %s(...) with a colon, not a dot", shown)
				}
				p.vm.Charge(methodSteps)
				return run(self, args{p.vm, shown, 1})
			})
		}
	}
	return bound
}

// methodSteps is about what a call into the engine costs, in Lua instructions.
const methodSteps = 8

// fields is a table of what can be read from a T.
type fields[T any] map[string]func(self T) lua.LValue

// fieldOf is Field for a handle that has nothing but the fields of a table. The one of that name is given, or nil.
func fieldOf[T handle](h T, field func(T) lua.LValue, name string, table fields[T]) lua.LValue {
	if field == nil {
		return noField(h, name, sortedKeys(table))
	}
	return field(h)
}

func fieldName(key lua.LValue) string {
	if name, ok := key.(lua.LString); ok {
		return string(name)
	}
	return describe(key)
}

// noField fails with the nearest name.
func noField(h handle, name string, known ...[]string) lua.LValue {
	failf("%s has no field %q%s", h.kind(), name, suggest.HintOrList(name, slices.Concat(known...)))
	return nil
}

// readOnly is SetField for a handle whose fields cannot be assigned.
func readOnly(h handle, key lua.LValue) {
	h.Field(key, nil)
	failf("the field %q of %s cannot be assigned", fieldName(key), h.kind())
}
