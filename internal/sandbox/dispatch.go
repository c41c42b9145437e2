package sandbox

import lua "github.com/yuin/gopher-lua"

// enter takes the place of gopher-lua's main loop, for the calls that gopher-lua has set up.
func (vm *VM) enter(l *lua.LState, base *frame) {
	if base.Fn.IsG {
		vm.stockLoop(l, base)
		return
	}
	vm.prepare(base)
	vm.dispatch(base)
}

// dispatch runs until the frame base returns, and counts each step. It has the common cases of the common instructions.
//
// While a Lua function runs, the top of the stack is above all its registers, except between an instruction that leaves
// any number of values and the next, which takes them.
func (vm *VM) dispatch(base *frame) {
	f := base
resume:
	for { // whatever may run other Lua comes back here, as the stack may have moved
		r := routineOf(f.Fn.Proto)
		code, pc, regs := r.Code, f.Pc, (*window)(vm.reg.array[f.LocalBase:])
		for {
			inst := instruction(code[pc])
			pc++
			f.Pc = pc
			vm.steps++
			a := uint8(inst.a())
			switch inst.op() {
			case lua.OP_MOVE:
				regs[a] = regs[uint8(inst)]
				continue
			case lua.OP_MOVEN:
				regs[a] = regs[uint8(inst)]
				for end := pc + inst.c(); pc < end; pc++ {
					regs[uint8(instruction(code[pc]).a())] = regs[uint8(code[pc])]
				}
				continue
			case lua.OP_LOADK:
				regs[a] = r.Constants[inst.bx()]
				continue
			case lua.OP_LOADBOOL:
				if regs[a] = lua.LBool(inst.b() != 0); inst.c() != 0 {
					pc++
				}
				continue
			case lua.OP_LOADNIL:
				for i := int(a); i <= inst.b(); i++ {
					regs[i] = lua.LNil
				}
				continue
			case lua.OP_GETUPVAL:
				regs[a] = f.Fn.Upvalues[uint8(inst)].Value()
				continue
			case lua.OP_NOT:
				regs[a] = lua.LBool(!truthy(regs[uint8(inst)]))
				continue
			case lua.OP_TEST:
				if truthy(regs[a]) == (inst.c() == 0) {
					pc++
					continue
				}
				goto jump
			case lua.OP_TESTSET:
				if truthy(regs[uint8(inst)]) == (inst.c() == 0) {
					pc++
					continue
				}
				regs[a] = regs[uint8(inst)]
				goto jump
			case lua.OP_JMP:
				vm.Charge(0)
				pc += inst.jump()
				continue
			case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
				if x, y, ok := numbers(r.operand(regs, inst.b()), r.operand(regs, inst.c())); ok {
					regs[a] = vm.number(calculateSimply(inst.op(), x, y))
					continue
				}
			case lua.OP_LT, lua.OP_LE:
				if x, y, ok := numbers(r.operand(regs, inst.b()), r.operand(regs, inst.c())); ok {
					if (x < y || inst.op() == lua.OP_LE && x == y) != (a != 0) {
						pc++
						continue
					}
					goto jump
				}
			case lua.OP_EQ:
				if equal, sure := plainlyEqual(r.operand(regs, inst.b()), r.operand(regs, inst.c())); sure {
					if equal != (a != 0) {
						pc++
						continue
					}
					goto jump
				}
			case lua.OP_GETGLOBAL:
				name := &r.names[inst.bx()]
				if f.Fn.Env == name.frozen {
					regs[a] = name.value
					continue
				}
				vm.put(f, a, vm.field(f.Fn.Env, name))
				continue resume
			case lua.OP_GETTABLEKS, lua.OP_SELF:
				if inst&(constantBit|constantBit*unitC) != constantBit*unitC {
					break
				}
				object, name := regs[uint8(inst)], &r.names[uint8(inst.c())]
				if inst.op() == lua.OP_SELF {
					regs[a+1] = object
				}
				if t, ok := object.(*lua.LTable); ok {
					if v := name.recall(t); v != nil {
						regs[a] = v
						continue
					}
				} else if host := objectOf(object); host != nil {
					vm.steps += objectSteps
					vm.put(f, a, host.Field(name.key, &name.memo))
					continue resume
				}
				vm.put(f, a, vm.field(object, name))
				continue resume
			case lua.OP_GETTABLE:
				object, key := r.operand(regs, inst.b()), r.operand(regs, inst.c())
				if v := listItem(object, key); v != nil {
					regs[a] = v
					continue
				}
				vm.put(f, a, vm.index(object, key))
				continue resume
			case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
				vm.store(regs[a], r.operand(regs, inst.b()), r.operand(regs, inst.c()))
				continue resume
			case lua.OP_NEWTABLE:
				vm.lastWritten = newTable(inst.b(), inst.c())
				regs[a] = vm.lastWritten
				continue
			case lua.OP_LEN:
				vm.put(f, a, vm.length(r.operand(regs, inst.b())))
				continue resume
			case lua.OP_FORLOOP:
				vm.Charge(0)
				limit, step := regs[a+1].(lua.LNumber), regs[a+2].(lua.LNumber)
				if i := regs[a].(lua.LNumber) + step; step > 0 && i <= limit || step <= 0 && i >= limit {
					regs[a] = vm.number(float64(i))
					regs[a+3] = regs[a]
					pc += inst.jump()
				}
				continue
			case lua.OP_TFORLOOP:
				vm.Charge(0)
				if vm.iterate(f.LocalBase+int(a), inst.c()) {
					f.Pc += instruction(code[pc]).jump()
				}
				f.Pc++
				vm.reg.top = f.LocalBase + int(r.NumUsedRegisters)
				continue resume
			case lua.OP_CALL, lua.OP_TAILCALL:
				vm.Charge(0)
				at := f.LocalBase + int(a)
				if inst.b() != 0 {
					vm.reg.top = at + inst.b()
				}
				fn, ok := regs[a].(*lua.LFunction)
				if ok && fn.IsG { // a tail call asks for all results, and the next instruction returns them
					if vm.callGo(fn, at, inst.c()-1); inst.c() != 0 {
						vm.reg.top = f.LocalBase + int(r.NumUsedRegisters)
					}
					continue resume
				}
				if ok && inst.op() == lua.OP_CALL && fn.Proto.IsVarArg == 0 {
					f = vm.open(fn, at, inst.c()-1)
					continue resume
				}
				if handlers[inst.op()](vm.l, inst, base) == 1 {
					return
				}
				f = vm.afterStockCall()
				continue resume
			case lua.OP_RETURN:
				vm.Charge(0)
				if vm.leave(f, inst); f == base {
					return
				}
				if f = f.Parent; f.current().c() != 0 {
					vm.reg.top = f.ceiling()
				}
				continue resume
			}
			vm.perform(f, inst)
			continue resume
		jump: // a test that holds is followed by a jump, which is made at once unless it may be a loop's
			if next := instruction(code[pc]); next.op() == lua.OP_JMP && next.jump() > 0 {
				pc += 1 + next.jump()
				vm.steps++
			}
		}
	}
}

// perform has the rare instructions and cases. It leaves to gopher-lua those that need no check or correction.
func (vm *VM) perform(f *frame, inst instruction) {
	a := f.LocalBase + inst.a()
	switch inst.op() {
	case lua.OP_GETTABLEKS:
		vm.set(a, vm.index(vm.operand(f, inst.b()), vm.operand(f, inst.c())))
	case lua.OP_SELF:
		object := vm.operand(f, inst.b())
		vm.set(a, vm.index(object, vm.operand(f, inst.c())))
		vm.set(a+1, object)
	case lua.OP_SETGLOBAL:
		vm.store(f.Fn.Env, f.Fn.Proto.Constants[inst.bx()], vm.reg.array[a])
	case lua.OP_SETUPVAL:
		vm.setUpvalue(f, inst.b(), vm.reg.array[a])
	case lua.OP_EQ:
		if vm.equal(vm.operand(f, inst.b()), vm.operand(f, inst.c())) != (inst.a() != 0) {
			f.Pc++
		}
	case lua.OP_SETLIST:
		vm.setList(a, inst.b(), inst.c())
	case lua.OP_CONCAT:
		vm.set(a, vm.concat(f.LocalBase+inst.b(), f.LocalBase+inst.c()))
	case lua.OP_MOD, lua.OP_POW:
		vm.set(a, vm.arithmetic(inst.op(), vm.operand(f, inst.b()), vm.operand(f, inst.c())))
	case lua.OP_FORPREP:
		vm.startCount(a)
		f.Pc += inst.jump()
	case lua.OP_VARARG:
		if inst.b() == 0 {
			vm.spread(f, a)
			return
		}
		fallthrough
	default:
		handlers[inst.op()](vm.l, inst, nil)
	}
	vm.reg.top = f.ceiling()
}

// operand reads a register or a constant.
func (vm *VM) operand(f *frame, index int) lua.LValue {
	return routineOf(f.Fn.Proto).operand((*window)(vm.reg.array[f.LocalBase:]), index)
}

func (vm *VM) setUpvalue(f *frame, n int, value lua.LValue) {
	u := f.Fn.Upvalues[n]
	if vm.frozenUpvalues[u] {
		vm.refuseChange("the local '" + f.Fn.Proto.DbgUpvalues[n] + "'")
	}
	u.SetValue(value)
}
