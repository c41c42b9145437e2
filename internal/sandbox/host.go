package sandbox

import (
	"iter"

	lua "github.com/yuin/gopher-lua"
)

// Object is the Value of a userdata that answers for itself, without the cost of calling a metamethod.
type Object interface {
	// Field may keep in memo, unless that is nil, what it has made of the key. It comes back with that key, for any Object.
	Field(key lua.LValue, memo *any) lua.LValue
	SetField(key, value lua.LValue)
	// Equals is asked by == whatever the other value is, so that an object can equal the text that names it.
	Equals(other lua.LValue) bool
}

// List is an Object that can stand in for a table, for the library functions that need one.
type List interface {
	Table() *lua.LTable
}

// Sequence is the Value of a userdata that has a length, and so works with # and ipairs.
type Sequence interface {
	Len() int
}

// objectSteps is about what reading or writing an object's field costs.
const objectSteps = 2

func objectOf(v lua.LValue) Object {
	if data, ok := v.(*lua.LUserData); ok {
		object, _ := data.Value.(Object)
		return object
	}
	return nil
}

// plainlyEqual is the == operator, where it is sure without a metamethod, an Object or a long look.
func plainlyEqual(a, b lua.LValue) (equal, sure bool) {
	switch x := a.(type) {
	case lua.LNumber:
		y, ok := b.(lua.LNumber)
		return ok && x == y, true
	case lua.LString:
		y, ok := b.(lua.LString)
		return ok && len(x) <= longKey && x == y, ok && len(x) <= longKey
	case *lua.LNilType:
		return isNil(b), true
	}
	return true, identical(a, b)
}

// equal is the == operator.
func (vm *VM) equal(a, b lua.LValue) bool {
	switch a := a.(type) {
	case lua.LNumber:
		b, ok := b.(lua.LNumber)
		return ok && a == b
	case lua.LString:
		if b, ok := b.(lua.LString); ok {
			vm.chargeKey(b[:min(len(a), len(b))])
			return a == b
		}
		object := objectOf(b)
		return object != nil && object.Equals(a)
	case *lua.LUserData:
		if object := objectOf(a); object != nil {
			return lua.LValue(a) == b || object.Equals(b)
		}
	case *lua.LTable:
	default:
		return a == b
	}
	if a == b || a.Type() != b.Type() {
		return a == b
	}
	handler := vm.metamethod(a, "__eq")
	return handler != nil && handler == vm.metamethod(b, "__eq") && truthy(vm.apply(handler, a, b))
}

// Pairs visits a table in the order of Lua's pairs. The table must not change meanwhile.
func Pairs(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		in := inside(t)
		for i, item := range in.array {
			if !isNil(item) && !yield(Integer(i+1), item) {
				return
			}
		}
		if in.isRecord() {
			for i := 0; i < len(in.keys); i += 2 {
				if !yield(in.keys[i], in.keys[i+1]) {
					return
				}
			}
			return
		}
		for _, key := range in.keys {
			if value := in.hashed(key); value != nil && !yield(key, value) {
				return
			}
		}
	}
}

// HasFields reports whether a table holds anything besides its list.
func HasFields(t *lua.LTable) bool {
	in := inside(t)
	return len(in.strdict)+len(in.dict) > 0 || in.isRecord() && len(in.keys) > 0
}

// Field reads t[name], without metamethods.
func Field(t *lua.LTable, name string) lua.LValue {
	if v := inside(t).field(name); v != nil {
		return v
	}
	return lua.LNil
}

// ArgCount is the number of the running host function's arguments.
func (vm *VM) ArgCount() int { return vm.argCount() }

// Arg is one of them, counted from 1, or nil.
func (vm *VM) Arg(n int) lua.LValue { return vm.arg(n) }

// Push adds to its results.
func (vm *VM) Push(v lua.LValue) { vm.push(v) }

// Get reads t[key], without metamethods.
func (vm *VM) Get(t *lua.LTable, key lua.LValue) lua.LValue { return vm.rawGet(t, key) }

// MakeRecord returns a table of a few fields, each given as its name and then its value.
func MakeRecord(fields ...lua.LValue) *lua.LTable {
	t := newTable(0, len(fields)/2)
	for in := inside(t); len(fields) > 0; fields = fields[2:] {
		if !isNil(fields[1]) {
			in.keys = append(in.keys, fields[:2]...)
		}
	}
	return t
}

// MakeList returns a table of n items, for the caller to fill in. None may be left nil.
func MakeList(n int) (*lua.LTable, []lua.LValue) {
	t, room := tableWithRoom(n)
	inside(t).array = room[:n]
	return t, room[:n]
}
