package sandbox

import lua "github.com/yuin/gopher-lua"

// routine is one VM's copy of a compiled function. It shares the code, and remembers where each name was last found.
// The Proto of every Lua function is the first field of one.
type routine struct {
	lua.FunctionProto
	// names goes with Constants. It is made on the first call, as most functions are never called.
	names []name
}

func (r *routine) warmUp() {
	r.names = make([]name, len(r.Constants))
	for i, key := range r.Constants {
		r.names[i].key = key
	}
	shared := r.FunctionPrototypes
	inner := make([]routine, len(shared))
	r.FunctionPrototypes = make([]*lua.FunctionProto, len(shared))
	for i := range shared {
		inner[i].FunctionProto = *shared[i]
		r.FunctionPrototypes[i] = &inner[i].FunctionProto
	}
}

// window is the registers that a function's instructions can name.
type window [256]lua.LValue

func (r *routine) operand(regs *window, index int) lua.LValue {
	if index&constantBit != 0 {
		return r.Constants[uint8(index)]
	}
	return regs[uint8(index)]
}

// name is a field or a global that a function reads.
type name struct {
	key lua.LValue
	// frozen is a table in which it has this value for good.
	frozen *lua.LTable
	value  lua.LValue
	// place is where a record last had it.
	place int
	memo  any
}

// recall gives Go's nil unless the field is where it was last found.
func (n *name) recall(t *lua.LTable) lua.LValue {
	if t == n.frozen {
		return n.value
	}
	if in := inside(t); n.place+1 < len(in.keys) && identical(in.keys[n.place], n.key) && in.isRecord() {
		return in.keys[n.place+1]
	}
	return nil
}

// field is index for a name, which notes where it is found.
func (vm *VM) field(object lua.LValue, n *name) lua.LValue {
	t, isTable := object.(*lua.LTable)
	text, isText := n.key.(lua.LString)
	if !isTable || !isText || len(text) > longKey {
		return vm.index(object, n.key)
	}
	if v := vm.ownField(t, n, string(text)); v != nil {
		return v
	}
	switch class := vm.metamethod(t, "__index").(type) {
	case nil:
		return lua.LNil
	case *lua.LTable:
		if v := vm.ownField(class, n, string(text)); v != nil {
			vm.Charge(1)
			return v
		}
	}
	return vm.index(object, n.key)
}

func (vm *VM) ownField(t *lua.LTable, n *name, text string) lua.LValue {
	if t == n.frozen {
		return n.value
	}
	in := inside(t)
	if in.isRecord() {
		i := in.findField(text)
		if i < 0 {
			return nil
		}
		n.place = i
		return in.keys[i+1]
	}
	v := in.strdict[text]
	if v != nil && vm.frozenTables[t] {
		n.frozen, n.value = t, v
	}
	return v
}
