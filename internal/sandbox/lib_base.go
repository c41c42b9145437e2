package sandbox

import (
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	printSteps = 20
	catchSteps = 100 // for an error that pcall catches
)

var baseLibrary = []builtin{
	{"assert", baseAssert},
	{"error", baseError},
	{"getmetatable", baseGetMetatable},
	{"ipairs", baseIpairs},
	{"pairs", basePairs},
	{"pcall", basePcall},
	{"print", basePrint},
	{"rawequal", func(vm *VM) int { return vm.result(lua.LBool(vm.anyArg(1) == vm.anyArg(2))) }},
	{"rawget", func(vm *VM) int { return vm.result(vm.rawGet(vm.tableArg(), vm.anyArg(2))) }},
	{"rawset", baseRawSet},
	{"select", baseSelect},
	{"setmetatable", baseSetMetatable},
	{"tonumber", baseToNumber},
	{"tostring", func(vm *VM) int { return vm.result(vm.tostring(vm.anyArg(1))) }},
	{"type", func(vm *VM) int { return vm.result(typeNames[vm.anyArg(1).Type()]) }},
	{"unpack", baseUnpack},
	{"xpcall", baseXpcall},
}

var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for kind := range names {
		names[kind] = lua.LString(lua.LValueType(kind).String())
	}
	return names
}()

func baseAssert(vm *VM) int {
	if truthy(vm.anyArg(1)) {
		return vm.argCount()
	}
	if isNil(vm.arg(2)) {
		panic(vm.errorf("assertion failed!"))
	}
	panic(vm.raise(vm.stringArg(2), 1))
}

func baseError(vm *VM) int {
	if level := vm.optionalInt(2, 1); level > 0 && isText(vm.arg(1)) {
		panic(vm.raise(vm.stringArg(1), level))
	}
	panic(&thrown{value: vm.arg(1)})
}

// raise starts a message with the position of the function so many levels above the running library function.
func (vm *VM) raise(message string, level int) *thrown {
	f := vm.state.currentFrame
	for ; level > 0 && f != nil; f = f.Parent {
		level -= 1 + f.TailCall
	}
	if level == 0 {
		message = f.prefix() + message
	}
	vm.payForString(len(message))
	return &thrown{value: lua.LString(message)}
}

func baseGetMetatable(vm *VM) int {
	switch v := vm.anyArg(1).(type) {
	case *lua.LTable:
		if shown := vm.metamethod(v, "__metatable"); shown != nil {
			return vm.result(shown)
		}
		return vm.result(v.Metatable)
	case lua.LString: // a stand-in: the real one is shared by all mods
		return vm.result(vm.tableOf(entry{"__index", vm.ownStrings()}))
	}
	return vm.result(lua.LNil)
}

func baseSetMetatable(vm *VM) int {
	t, meta := vm.writableArg(), vm.arg(2)
	if vm.argCount() < 2 || !isNil(meta) && meta.Type() != lua.LTTable {
		panic(vm.argError(2, "nil or table expected"))
	}
	if vm.metamethod(t, "__metatable") != nil {
		panic(vm.errorf("cannot change a protected metatable"))
	}
	if fields, ok := meta.(*lua.LTable); ok {
		inside(fields).spread() // for the metamethods that gopher-lua looks up
	}
	t.Metatable = meta
	return vm.result(t)
}

// isHostList reports whether v is a host object that acts as a list.
func isHostList(v lua.LValue) bool {
	data, ok := v.(*lua.LUserData)
	if ok {
		_, ok = data.Value.(Sequence)
	}
	return ok
}

func baseIpairs(vm *VM) int {
	if isHostList(vm.arg(1)) {
		return vm.results(vm.nextItem, vm.arg(1), Integer(0))
	}
	return vm.results(vm.nextItem, vm.tableArg(), Integer(0))
}

func nextItem(vm *VM) int {
	i := vm.intArg(2) + 1
	var value lua.LValue
	if isHostList(vm.arg(1)) {
		value = vm.index(vm.arg(1), Integer(i))
	} else {
		value = vm.item(vm.tableArg(), i)
	}
	if isNil(value) {
		return 0
	}
	return vm.results(Integer(i), value)
}

func basePairs(vm *VM) int {
	if isHostList(vm.arg(1)) {
		return baseIpairs(vm)
	}
	return vm.results(vm.nextPair, vm.tableArg(), lua.LNil)
}

func baseNext(vm *VM) int {
	key, value := vm.following(vm.tableArg(), vm.arg(2))
	if isNil(key) {
		return vm.result(key)
	}
	return vm.results(key, value)
}

// protected calls fn with the running function's arguments from the nth on. It leaves true and the results on the
// stack, and returns their number; or it returns the Lua error.
func (vm *VM) protected(fn lua.LValue, n int) (results int, failure *thrown) {
	start, returned := vm.position(), false
	defer func() {
		if returned {
			return
		}
		switch cause := recover().(type) {
		case nil:
		case *thrown:
			vm.unwind(start)
			failure = cause
		default:
			vm.unprotected = cause
		}
	}()
	if _, ok := fn.(*lua.LFunction); !ok && vm.metamethod(fn, "__call") == nil {
		panic(&thrown{value: lua.LString(fmt.Sprintf("attempt to call a %s value", fn.Type()))})
	}
	vm.results(lua.LTrue, fn)
	for ; n <= vm.argCount(); n++ {
		vm.push(vm.arg(n))
	}
	vm.l.Call(vm.reg.top-start.top-2, lua.MultRet)
	returned = true
	return vm.reg.top - start.top, nil
}

// try is protected, but passes on whatever is not a Lua error. Panicking again from within the deferred function
// would keep the Go stack, and take quadratic time under thousands of pcalls.
func (vm *VM) try(fn lua.LValue, firstArg int) (int, *thrown) {
	results, failure := vm.protected(fn, firstArg)
	if cause := vm.unprotected; cause != nil {
		vm.unprotected = nil
		panic(cause)
	}
	if failure != nil {
		vm.Charge(catchSteps)
	}
	return results, failure
}

func basePcall(vm *VM) int {
	results, failure := vm.try(vm.anyArg(1), 2)
	if failure != nil {
		return vm.results(lua.LFalse, failure.value)
	}
	return results
}

func baseXpcall(vm *VM) int {
	handler := vm.anyArg(2)
	results, failure := vm.try(vm.arg(1), vm.argCount()+1)
	if failure == nil {
		return results
	}
	vm.set(vm.state.currentFrame.LocalBase+vm.argCount()-1, failure.value) // as the last argument, for the handler
	if results, failure = vm.try(handler, vm.argCount()); failure != nil {
		return vm.results(lua.LFalse, lua.LString("error in error handling"))
	}
	vm.push(lua.LNil) // in case the handler returned nothing
	return vm.results(lua.LFalse, vm.reg.array[vm.reg.top-results])
}

func (vm *VM) tostring(v lua.LValue) lua.LValue {
	if _, ok := v.(lua.LString); ok {
		return v
	}
	if handler := vm.metamethod(v, "__tostring"); handler != nil {
		return vm.apply(handler, v)
	}
	return lua.LString(plainString(v))
}

func basePrint(vm *VM) int {
	parts := make([]string, vm.argCount())
	vm.run.printed++
	for i := range parts {
		text := vm.tostring(vm.arg(i + 1))
		if !isText(text) {
			panic(vm.errorf("'tostring' must return a string to 'print'"))
		}
		parts[i] = plainString(text)
		vm.chargeBytes(len(parts[i]))
		if vm.run.printed += len(parts[i]) + 1; vm.run.printed > vm.maxOutput {
			break
		}
	}
	if vm.run.printed > vm.maxOutput {
		panic(vm.newError(fmt.Sprintf("the script printed more than %d KiB; is this an endless loop?", vm.maxOutput>>10), ErrLimit))
	}
	if vm.Charge(printSteps); vm.options.Print != nil {
		vm.options.Print(strings.Join(parts, "\t"))
	}
	return 0
}

func baseRawSet(vm *VM) int {
	vm.checkedSet(vm.tableArg(), vm.anyArg(2), vm.anyArg(3))
	return vm.result(vm.arg(1))
}

func baseSelect(vm *VM) int {
	count := vm.argCount() - 1
	if text, ok := vm.arg(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return vm.result(Integer(count))
	}
	n := vm.intArg(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		panic(vm.argError(1, "index out of range"))
	}
	return max(count-n+1, 0)
}

func baseToNumber(vm *VM) int {
	base := vm.optionalInt(2, 10)
	if base == 10 {
		if n, ok := vm.toNumber(vm.anyArg(1)); ok {
			return vm.result(number(n))
		}
		return vm.result(lua.LNil)
	}
	text := vm.stringArg(1)
	if base < 2 || base > 36 {
		panic(vm.argError(2, "base out of range"))
	}
	vm.Charge(len(text))
	text = strings.ToLower(strings.Trim(text, spaces))
	if base == 16 {
		text = strings.TrimPrefix(text, "0x")
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return vm.result(number(float64(n)))
	}
	return vm.result(lua.LNil)
}

func baseUnpack(vm *VM) int {
	t := vm.tableArg()
	first, last := vm.optionalInt(2, 1), vm.optionalInt(3, size(t))
	if last-first >= maxValues {
		panic(vm.errorf("too many results to unpack"))
	}
	count := max(last-first+1, 0)
	vm.Charge(count)
	for i := range count {
		vm.push(vm.item(t, first+i))
	}
	return count
}
