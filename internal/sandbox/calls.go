package sandbox

import lua "github.com/yuin/gopher-lua"

// call is LState.Call for the function in the register base, with all above it as arguments.
// It enters an ordinary function directly, which takes half the time.
func (vm *VM) call(base, wanted int) {
	switch fn, ok := vm.reg.array[base].(*lua.LFunction); {
	case ok && fn.IsG:
		vm.callGo(fn, base, wanted)
	case ok && fn.Proto.IsVarArg == 0:
		vm.dispatch(vm.open(fn, base, wanted))
	default:
		vm.l.Call(vm.reg.top-base-1, wanted)
	}
}

func (vm *VM) pushFrame(fn *lua.LFunction, base, wanted int) *frame {
	stack := vm.state.frames()
	if stack.sp == len(stack.array) {
		panic(vm.overflow())
	}
	f := &stack.array[stack.sp]
	f.Idx, f.Fn, f.Parent, f.Pc, f.TailCall = stack.sp, fn, vm.state.currentFrame, 0, 0
	f.Base, f.LocalBase, f.ReturnBase, f.NArgs, f.NRet = base, base+1, base, vm.reg.top-base-1, wanted
	stack.sp++
	vm.state.currentFrame = f
	return f
}

// popFrame moves a function's results to where its caller wants them, and leaves the top of the stack just above.
func (vm *VM) popFrame(f *frame, first, count int) {
	r, to, wanted := vm.reg, f.ReturnBase, f.NRet
	if wanted == lua.MultRet {
		wanted = count
	}
	if wanted == 1 && count >= 1 {
		r.array[to] = r.array[first]
	} else {
		vm.moveResults(to, wanted, first, count)
	}
	r.top = to + wanted
	vm.state.frames().sp--
	vm.state.currentFrame = f.Parent
}

func (vm *VM) moveResults(to, wanted, first, count int) {
	if to+wanted > len(vm.reg.array) {
		vm.makeRoom(to + wanted)
	}
	values := vm.reg.array
	for i := range wanted {
		if i < count {
			values[to+i] = values[first+i]
		} else {
			values[to+i] = lua.LNil
		}
	}
}

func (vm *VM) callGo(fn *lua.LFunction, base, wanted int) {
	f := vm.pushFrame(fn, base, wanted)
	count := fn.GFunction(vm.l)
	vm.popFrame(f, vm.reg.top-count, count)
}

// open starts a call of a Lua function that does not take "...".
func (vm *VM) open(fn *lua.LFunction, base, wanted int) *frame {
	f := vm.pushFrame(fn, base, wanted)
	vm.prepare(f)
	for i := f.NArgs; i < int(fn.Proto.NumParameters); i++ {
		vm.reg.array[f.LocalBase+i] = lua.LNil
	}
	return f
}

// prepare gives a new Lua frame its registers.
func (vm *VM) prepare(f *frame) {
	if r := routineOf(f.Fn.Proto); r.names == nil {
		r.warmUp()
	}
	if size := f.LocalBase + len(window{}); size > len(vm.reg.array) {
		vm.makeRoom(size)
	}
	vm.reg.top = f.ceiling()
}

// ceiling is just above a Lua frame's registers.
func (f *frame) ceiling() int { return f.LocalBase + int(f.Fn.Proto.NumUsedRegisters) }

// leave returns from a Lua function.
func (vm *VM) leave(f *frame, inst instruction) {
	if len(f.Fn.Proto.FunctionPrototypes) > 0 {
		vm.closeUpvalues(f.LocalBase)
	}
	first, count := f.LocalBase+inst.a(), inst.b()-1
	if count < 0 {
		count = vm.reg.top - first
	}
	vm.popFrame(f, first, count)
}

// afterStockCall gives the frame to go on with, once gopher-lua has begun a call or been through one.
func (vm *VM) afterStockCall() *frame {
	f := vm.state.currentFrame
	if f.Pc == 0 {
		vm.prepare(f)
	} else if f.current().c() != 0 {
		vm.reg.top = f.ceiling()
	}
	return f
}
