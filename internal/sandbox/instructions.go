package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) metamethod(v lua.LValue, event string) lua.LValue {
	var meta lua.LValue
	switch v := v.(type) {
	case *lua.LTable:
		meta = v.Metatable
	case *lua.LUserData:
		meta = v.Metatable
	case lua.LString:
		meta = vm.stringMeta
	}
	if t, ok := meta.(*lua.LTable); ok {
		return inside(t).field(event)
	}
	return nil
}

// apply calls a function or metamethod within the running budget, and returns its first result.
func (vm *VM) apply(fn lua.LValue, args ...lua.LValue) lua.LValue {
	base := vm.place(fn, args)
	vm.call(base, 1)
	return vm.pop()
}

// maxIndexChain is the longest chain of __index or __newindex tables.
const maxIndexChain = 100

func (vm *VM) index(object, key lua.LValue) lua.LValue {
	for hops := range maxIndexChain {
		t, isTable := object.(*lua.LTable)
		if isTable {
			if name, ok := key.(lua.LString); ok && len(name) <= longKey { // the commonest case, without a call
				if v := inside(t).field(string(name)); v != nil {
					return v
				}
			} else if v := vm.rawGet(t, key); !isNil(v) {
				return v
			}
		}
		if host := objectOf(object); host != nil {
			vm.steps += objectSteps
			return host.Field(key, nil)
		}
		switch handler := vm.metamethod(object, "__index").(type) {
		case nil:
			if !isTable {
				vm.cannotIndex(object, hops)
			}
			return lua.LNil
		case *lua.LFunction:
			return vm.apply(handler, object, key)
		default:
			object = handler
			vm.Charge(1)
		}
	}
	panic(vm.errorf("loop in gettable"))
}

// listItem gives Go's nil unless the key is that of an item in the object's list.
func listItem(object, key lua.LValue) lua.LValue {
	t, isTable := object.(*lua.LTable)
	if i, whole := wholeKey(key); isTable && whole && i <= len(inside(t).array) && !isNil(inside(t).array[i-1]) {
		return inside(t).array[i-1]
	}
	return nil
}

func (vm *VM) store(object, key, value lua.LValue) {
	if t, ok := object.(*lua.LTable); ok && isNil(t.Metatable) {
		vm.checkedSet(t, key, value)
		return
	}
	for hops := range maxIndexChain {
		if host := objectOf(object); host != nil {
			vm.steps += objectSteps
			host.SetField(key, value)
			return
		}
		handler := vm.metamethod(object, "__newindex")
		if t, ok := object.(*lua.LTable); ok && (handler == nil || !isNil(vm.rawGet(t, key))) {
			vm.checkedSet(t, key, value)
			return
		}
		switch handler.(type) {
		case nil:
			vm.cannotIndex(object, hops)
		case *lua.LFunction:
			vm.apply(handler, object, key, value)
			return
		}
		object = handler
		vm.Charge(1)
	}
	panic(vm.errorf("loop in settable"))
}

// setList stores a batch of a constructor's list items. A count of 0 means all up to the top of the stack.
func (vm *VM) setList(a, count, batch int) {
	if count == 0 {
		count = vm.reg.top - a - 1
	}
	t, offset := vm.reg.array[a].(*lua.LTable), (batch-1)*lua.FieldsPerFlush
	items := vm.reg.array[a+1 : a+1+count]
	if in := inside(t); len(in.array) == offset && in.dict == nil {
		in.array = append(in.array, items...)
		in.trim()
		return
	}
	for i, item := range items {
		vm.setItem(t, offset+i+1, item)
	}
}

func (vm *VM) length(v lua.LValue) lua.LValue {
	switch v := v.(type) {
	case *lua.LTable:
		return Integer(size(v))
	case lua.LString:
		return Integer(len(v))
	case *lua.LUserData:
		if items, ok := v.Value.(Sequence); ok {
			vm.steps += objectSteps
			return Integer(items.Len())
		}
	}
	panic(vm.operandError("get length of", 0, v))
}

// concat joins the registers from first to last, from the right.
func (vm *VM) concat(first, last int) lua.LValue {
	for last > first {
		values := vm.reg.array
		from := last + 1
		for from > first && isText(values[from-1]) {
			from--
		}
		if from < last {
			values[from] = vm.join(values[from : last+1])
			last = from
			continue
		}
		left, right := values[last-1], values[last]
		if handler := vm.binaryMetamethod(left, right, "__concat"); handler != nil {
			vm.set(last-1, vm.apply(handler, left, right))
			last--
			continue
		}
		culprit := last - 1
		if isText(left) {
			culprit = last
		}
		handler := vm.metamethod(values[culprit], "__tostring")
		if handler == nil || values[culprit].Type() != lua.LTUserData {
			panic(vm.operandError("concatenate", culprit-first, values[culprit]))
		}
		vm.set(culprit, lua.LString(plainString(vm.apply(handler, values[culprit]))))
	}
	return vm.reg.array[first]
}

// partSteps pays for each part of a concatenation, which may be a number to format.
const partSteps = 4

func (vm *VM) join(values []lua.LValue) lua.LValue {
	var few [8]string
	parts, length := few[:0], 0
	for _, v := range values {
		part := plainString(v)
		parts, length = append(parts, part), length+len(part)
	}
	vm.Charge(partSteps * len(values))
	vm.payForString(length)
	return lua.LString(strings.Join(parts, ""))
}

func (vm *VM) binaryMetamethod(a, b lua.LValue, event string) lua.LValue {
	for _, v := range [...]lua.LValue{a, b} {
		if _, isString := v.(lua.LString); !isString {
			if handler := vm.metamethod(v, event); handler != nil {
				return handler
			}
		}
	}
	return nil
}

var arithmeticEvents = [...]string{
	lua.OP_ADD: "__add", lua.OP_SUB: "__sub", lua.OP_MUL: "__mul", lua.OP_DIV: "__div",
	lua.OP_MOD: "__mod", lua.OP_POW: "__pow", lua.OP_UNM: "__unm",
}

func (vm *VM) arithmetic(op int, a, b lua.LValue) lua.LValue {
	x, okA := vm.toNumber(a)
	y, okB := vm.toNumber(b)
	if okA && okB {
		if op == lua.OP_POW {
			vm.Charge(powerSteps(y))
		}
		return number(calculate(op, x, y))
	}
	if handler := vm.binaryMetamethod(a, b, arithmeticEvents[op]); handler != nil {
		return vm.apply(handler, a, b)
	}
	panic(vm.arithmeticError(a, b))
}

// startCount prepares a numeric for loop, whose index, limit and step are in the registers from a on.
func (vm *VM) startCount(a int) {
	var n [3]float64
	for i, what := range [...]string{"initial value", "limit", "step"} {
		var ok bool
		if n[i], ok = vm.toNumber(vm.reg.array[a+i]); !ok {
			panic(vm.errorf("'for' %s must be a number", what))
		}
		if _, isString := vm.reg.array[a+i].(lua.LString); isString {
			vm.reg.array[a+i] = number(n[i])
		}
	}
	vm.reg.array[a] = number(n[0] - n[2])
}

// iterate takes one step of a generic for loop, whose function, state and control are in the registers from a on.
// It reports whether the loop goes on. Over a table, ipairs and pairs need no call.
func (vm *VM) iterate(a, variables int) bool {
	fn, subject, control := vm.reg.array[a], vm.reg.array[a+1], vm.reg.array[a+2]
	t, isTable := subject.(*lua.LTable)
	known, _ := fn.(*lua.LFunction)
	var key, value lua.LValue
	switch i, isNumber := control.(lua.LNumber); {
	case isTable && known == vm.nextItem && isNumber && i >= 0 && i < maxInteger && variables <= 2:
		items := inside(t).array
		if int(i) >= len(items) || isNil(items[int(i)]) {
			return false
		}
		key, value = Integer(int(i)+1), items[int(i)]
	case isTable && known == vm.nextPair && variables <= 2:
		if key, value = vm.following(t, control); isNil(key) {
			return false
		}
	default:
		vm.reg.top = a + 3
		vm.call(vm.place(fn, []lua.LValue{subject, control}), variables)
		vm.reg.array[a+2] = vm.reg.array[a+3]
		return !isNil(vm.reg.array[a+3])
	}
	vm.reg.array[a+2], vm.reg.array[a+3], vm.reg.array[a+4] = key, key, value
	return true
}

// spread copies all of a function's ... to the registers from a on, and charges for them.
func (vm *VM) spread(f *frame, a int) {
	named := int(f.Fn.Proto.NumParameters)
	count := max(f.NArgs-named, 0)
	vm.Charge(count)
	vm.dropTo(a)
	for i := range count {
		vm.push(vm.reg.array[f.Base+1+named+i])
	}
}
