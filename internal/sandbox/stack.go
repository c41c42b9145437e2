package sandbox

import lua "github.com/yuin/gopher-lua"

// position is a state of the Lua stack that can be returned to.
type position struct {
	frame   *frame
	sp, top int
}

func (vm *VM) position() position {
	return position{vm.state.currentFrame, vm.state.frames().sp, vm.reg.top}
}

// unwind abandons the calls made since p. Only their own upvalues are closed.
func (vm *VM) unwind(p position) {
	vm.closeUpvalues(p.top)
	vm.state.currentFrame, vm.state.frames().sp = p.frame, p.sp
	vm.dropTo(p.top)
}

func (vm *VM) closeUpvalues(from int) {
	for link := &vm.state.uvcache; *link != nil; {
		u := upvalueOf(*link)
		if u.index < from {
			link = &u.next
			continue
		}
		(*link).Close()
		*link = u.next
	}
}

// dropTo lowers the top of the stack.
func (vm *VM) dropTo(top int) {
	for i := top; i < vm.reg.top; i++ {
		vm.reg.array[i] = nil
	}
	vm.reg.top = top
}

// set writes a register, counted from the bottom of the stack.
func (vm *VM) set(register int, v lua.LValue) {
	if register >= len(vm.reg.array) {
		vm.makeRoom(register + 1)
	}
	r := vm.reg
	r.array[register], r.top = v, max(r.top, register+1)
}

// put writes one of a Lua frame's own registers.
func (vm *VM) put(f *frame, register uint8, v lua.LValue) {
	vm.reg.array[f.LocalBase+int(register)] = v
}

func (vm *VM) makeRoom(size int) {
	top := vm.reg.top
	for size > len(vm.reg.array) {
		vm.l.Push(lua.LNil) // grows the stack when it is full
	}
	vm.reg.top = top
}

func (vm *VM) push(v lua.LValue) {
	r := vm.reg
	if r.top == len(r.array) {
		vm.makeRoom(r.top + 1)
	}
	r.array[r.top] = v
	r.top++
}

func (vm *VM) pop() lua.LValue {
	vm.reg.top--
	v := vm.reg.array[vm.reg.top]
	vm.reg.array[vm.reg.top] = nil
	return v
}

// place pushes a function and its arguments, and returns the function's register.
func (vm *VM) place(fn lua.LValue, args []lua.LValue) (base int) {
	r := vm.reg
	base, top := r.top, r.top+1+len(args)
	if top > len(r.array) {
		vm.makeRoom(top)
	}
	r.array[base], r.top = fn, top
	for i, arg := range args {
		r.array[base+1+i] = arg
	}
	return base
}
