package sandbox

import (
	"slices"
	"unique"

	lua "github.com/yuin/gopher-lua"
)

// site is what is remembered of a node of the syntax tree.
type site struct {
	line     int
	operands []variable // for messages
	constant lua.LValue // the node's value, if it is a constant
	listFix  listFix
}

// listFix mends the SETLIST instruction that follows a field of a table constructor.
type listFix uint8

const (
	noBatch   listFix = iota + 1 // the items are already stored
	nextBatch                    // the items belong one batch further on
)

func (c *Chunk) site(number int) *site { return &c.sites[min(number, len(c.sites)-1)] }

// origin ties a compiled function to its source. It rides along as the function's last constant.
type origin struct {
	chunk *Chunk
	name  string
	sites []int // by instruction
}

func originOf(p *lua.FunctionProto) *origin {
	return p.Constants[len(p.Constants)-1].(*lua.LUserData).Value.(*origin)
}

// instruction is one of gopher-lua's: 6 bits of opcode, then A (8), C (9) and B (9).
type instruction uint32

const (
	blank       = instruction(lua.OP_NOP) << 26
	constantBit = 1 << 8 // in B or C: a constant, not a register
	unitC       = instruction(1) << 9
)

func (i instruction) op() int   { return int(i >> 26) }
func (i instruction) a() int    { return int(i>>18) & 0xff }
func (i instruction) b() int    { return int(i) & 0x1ff }
func (i instruction) c() int    { return int(i>>9) & 0x1ff }
func (i instruction) bx() int   { return int(i) & 0x3ffff }
func (i instruction) jump() int { return i.bx() - maxCode }

// current returns the instruction that a Lua frame is at.
func (f *frame) current() instruction { return instruction(f.Fn.Proto.Code[f.Pc-1]) }

// patch finishes a compiled function.
func (c *Chunk) patch(p *lua.FunctionProto) {
	definition, size := c.site(p.LineDefined), len(p.Code)
	if size > maxCode {
		c.refuse(definition.line, tooLong)
	}
	if len(p.DbgUpvalues) > maxUpvalues {
		c.refuse(definition.line, "this function uses more than %d outer locals; move some into a table", maxUpvalues)
	}
	from := &origin{chunk: c, sites: slices.Clone(p.DbgSourcePositions)}
	if len(definition.operands) > 0 {
		from.name = definition.operands[0].name
	}
	if !c.usesArg {
		p.IsVarArg &^= lua.VarArgNeedsArg
	}
	lines := p.DbgSourcePositions
	for pc, word := range p.Code {
		s := c.site(from.sites[pc])
		p.Code[pc], lines[pc] = uint32(mend(instruction(word), s, p)), s.line
		if pc > 0 && returnsOneAsMany(instruction(p.Code[pc-1]), instruction(word)) {
			p.Code[pc] += 2 // B is one more than the count
		}
	}
	if !countRegisters(p) {
		c.refuse(definition.line, tooManyLocals)
	}
	p.LineDefined, p.LastLineDefined = definition.line, slices.Max(lines)
	for i, constant := range p.Constants {
		if constant.Type() == lua.LTString { // so that equal keys are identical
			c.texts = append(c.texts, unique.Make(constant))
			p.Constants[i] = c.texts[len(c.texts)-1].Value()
		}
	}
	p.Constants = append(p.Constants, &lua.LUserData{Value: from})
	// The compiler gives each function 16 kB, which would put the start of every one in the same few lines of the processor's cache.
	p.Code, p.Constants, p.DbgSourcePositions = slices.Clone(p.Code), slices.Clone(p.Constants), slices.Clone(lines)
	p.FunctionPrototypes, p.DbgLocals, p.DbgCalls = slices.Clone(p.FunctionPrototypes), slices.Clone(p.DbgLocals), nil
	for _, inner := range p.FunctionPrototypes {
		c.patch(inner)
	}
}

// countRegisters adds those that the compiler overlooks, of loops and closures. It reports whether all fit.
func countRegisters(p *lua.FunctionProto) bool {
	count := int(p.NumUsedRegisters)
	for _, word := range p.Code {
		switch inst := instruction(word); inst.op() {
		case lua.OP_CLOSURE:
			count = max(count, inst.a()+1)
		case lua.OP_FORLOOP:
			count = max(count, inst.a()+4)
		case lua.OP_TFORLOOP:
			count = max(count, inst.a()+3+max(inst.c(), 2))
		}
	}
	p.NumUsedRegisters = uint8(count)
	return count < len(window{})
}

func mend(inst instruction, s *site, p *lua.FunctionProto) instruction {
	switch op := inst.op(); {
	case op == lua.OP_GETGLOBAL && s.constant != nil:
		p.Constants = append(p.Constants, s.constant)
		return instruction(lua.OP_LOADK<<26 | inst.a()<<18 | (len(p.Constants) - 1))
	case op == lua.OP_SETLIST && s.listFix == noBatch:
		return blank
	case op == lua.OP_SETLIST && s.listFix == nextBatch:
		return inst + unitC
	}
	return inst
}

// returnsOneAsMany finds "return (f())", which the compiler ends with a return of all up to the top of the stack.
// That would take in every register, as the top is lowered only by a call for all results.
func returnsOneAsMany(previous, inst instruction) bool {
	return inst.op() == lua.OP_RETURN && inst.b() == 0 && previous.op() == lua.OP_CALL && previous.c() != 0
}
