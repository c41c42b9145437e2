package sandbox

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/words/suggest"
)

// The kinds of variable, in the words of Lua's messages.
const (
	kindLocal   = "local"
	kindUpvalue = "upvalue"
	kindGlobal  = "global"
	kindField   = "field"
	kindMethod  = "method"
)

const (
	unknownField  = "?"
	firstArgument = 1 // among the operands of a call; the function is 0
	maxHintNames  = 2000
)

// variable is how the source names an operand. Its kind is "" if the operand has no name.
type variable struct {
	kind, name string
	register   int       // of a local
	owner      *variable // of a field or method
}

// variable returns an operand of the instruction that a Lua frame is at.
func (f *frame) variable(operand int) variable {
	from := originOf(f.Fn.Proto)
	if operands := from.chunk.site(from.sites[f.Pc-1]).operands; operand < len(operands) {
		return operands[operand]
	}
	return variable{}
}

// path is the variable as it was written, such as "cache.units", or "" if it has no name.
func (v variable) path() string {
	if v.name == unknownField {
		return ""
	}
	if v.owner != nil && v.owner.path() != "" {
		return v.owner.path() + "." + v.name
	}
	return v.name
}

// peek returns a variable's value without running any code, or nil if it cannot.
func (vm *VM) peek(f *frame, v *variable) lua.LValue {
	switch {
	case v == nil:
	case v.kind == kindLocal:
		return vm.reg.array[f.LocalBase+v.register]
	case v.kind == kindGlobal:
		return f.Fn.Env.RawGetString(v.name)
	case v.kind == kindUpvalue:
		if i := slices.Index(f.Fn.Proto.DbgUpvalues, v.name); i >= 0 {
			return f.Fn.Upvalues[i].Value()
		}
	default:
		if t, ok := vm.peek(f, v.owner).(*lua.LTable); ok {
			return Field(t, v.name)
		}
	}
	return nil
}

// hint ends a message about a variable that is nil with what was probably meant.
func (vm *VM) hint(f *frame, v variable) string {
	if instead := leftOut[v.path()]; instead != "" && (v.kind == kindGlobal || v.owner != nil && v.owner.kind == kindGlobal) {
		return "; " + instead
	}
	if vm.options.Lenient {
		return ""
	}
	var known []string
	owner := vm.peek(f, v.owner)
	for range 4 {
		if t, ok := owner.(*lua.LTable); ok {
			known = append(known, fieldNames(t)...)
		}
		owner = vm.metamethod(owner, "__index")
	}
	return vm.nearest(v.name, known)
}

func (vm *VM) nearest(name string, known []string) string {
	if vm.Charge(10 * len(known)); len(known) > maxHintNames {
		return ""
	}
	return suggest.Hint(name, known)
}

// operandError is Lua's "attempt to index field 'x' (a nil value)" and its like.
func (vm *VM) operandError(verb string, operand int, value lua.LValue) *thrown {
	f := vm.state.currentFrame
	if f.Fn.IsG {
		f = f.Parent // a string's arithmetic metamethod
	}
	if f == nil || f.Fn.IsG {
		return vm.errorf("attempt to %s a %s value", verb, value.Type())
	}
	v, hint := f.variable(operand), ""
	if isNil(value) && v.kind != "" {
		hint = vm.hint(f, v)
	}
	if hint == "" && !vm.options.Lenient {
		hint = remedy(f.current().op(), v, value)
	}
	if v.kind == "" {
		return vm.errorf("attempt to %s a %s value%s", verb, value.Type(), hint)
	}
	return vm.errorf("attempt to %s %s '%s' (a %s value)%s", verb, v.kind, shorten(v.name, 60), value.Type(), hint)
}

// remedy ends a message about an operand that is not misspelt with what a beginner should do.
func remedy(op int, v variable, value lua.LValue) string {
	switch {
	case op == lua.OP_TFORLOOP && value.Type() == lua.LTTable:
		return "; to go through a list, write: for _, item in ipairs(list) do"
	case op == lua.OP_ADD && value.Type() == lua.LTString:
		return "; to join text, write .. in place of +"
	case !isNil(value) || v.path() == "" || op == lua.OP_CALL || op == lua.OP_TAILCALL || op == lua.OP_TFORLOOP:
		return ""
	case op >= lua.OP_ADD && op <= lua.OP_UNM:
		return fmt.Sprintf("; to count it as 0 while it has no value, write (%s or 0)", shorten(v.path(), 60))
	}
	return fmt.Sprintf("; it has no value here, so test it first: if %s then ... end", shorten(v.path(), 60))
}

// cannotIndex reports a value that cannot be indexed, met after following so many __index or __newindex fields.
func (vm *VM) cannotIndex(value lua.LValue, hops int) {
	f := vm.state.currentFrame
	switch {
	case hops > 0 || f.Fn.IsG:
		panic(vm.errorf("attempt to index a %s value", value.Type()))
	case f.current().op() == lua.OP_SELF:
		panic(vm.operandError("index", firstArgument, value))
	}
	panic(vm.operandError("index", 0, value))
}

func (vm *VM) arithmeticError(a, b lua.LValue) *thrown {
	if _, ok := vm.toNumber(a); ok {
		return vm.operandError("perform arithmetic on", 1, b)
	}
	return vm.operandError("perform arithmetic on", 0, a)
}

func comparisonMessage(a, b lua.LValue) string {
	if a.Type() == b.Type() {
		return fmt.Sprintf("attempt to compare two %s values", a.Type())
	}
	return fmt.Sprintf("attempt to compare %s with %s", a.Type(), b.Type())
}

// nilNote says which variable was nil, where Lua's own message does not.
func (vm *VM) nilNote(f *frame, operand int, value lua.LValue) string {
	v := f.variable(operand)
	if vm.options.Lenient || !isNil(value) || v.path() == "" {
		return ""
	}
	return fmt.Sprintf(": %s '%s' is nil%s", v.kind, shorten(v.name, 60), vm.hint(f, v))
}

func (vm *VM) overflow() *thrown {
	if vm.options.Lenient {
		return vm.errorf("stack overflow")
	}
	return vm.errorf("stack overflow; is this endless recursion?")
}

// reword puts an error that gopher-lua raised into the words of Lua 5.1. It returns nil for a host function's error.
func (vm *VM) reword(message string) *thrown {
	if strings.HasSuffix(message, " stack overflow") || strings.HasSuffix(message, " registry overflow") {
		return vm.overflow()
	}
	f := vm.state.currentFrame
	if f == nil || f.Fn.IsG {
		return nil
	}
	switch inst := f.current(); inst.op() {
	case lua.OP_CALL, lua.OP_TAILCALL, lua.OP_TFORLOOP:
		return vm.operandError("call", 0, vm.operand(f, inst.a()))
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
		return vm.arithmeticError(vm.operand(f, inst.b()), vm.operand(f, inst.c()))
	case lua.OP_UNM:
		return vm.operandError("perform arithmetic on", 0, vm.operand(f, inst.b()))
	case lua.OP_LT, lua.OP_LE:
		a, b := vm.operand(f, inst.b()), vm.operand(f, inst.c())
		note := vm.nilNote(f, 0, a)
		if note == "" {
			note = vm.nilNote(f, 1, b)
		}
		return vm.errorf("%s%s", comparisonMessage(a, b), note)
	}
	return nil
}

// leftOut says what to use instead of a name that Lua programmers know.
var leftOut = map[string]string{
	"io":             "a mod cannot touch files; use print to show text, and require or TOML for data",
	"os":             "a mod cannot reach the clock or the system; use game.turn for time, and game:roll for chance",
	"coroutine":      "write straight-line code: game:choose waits for its answer",
	"load":           "put the code in a file, and use require",
	"loadstring":     "put the code in a file, and use require",
	"loadfile":       "use require",
	"dofile":         "use require",
	"module":         "return a table from the file, and use require",
	"package":        "use require",
	"debug":          "use print; errors already show a backtrace",
	"getfenv":        "use _G for the mod's own globals",
	"setfenv":        "pass a table as an argument",
	"collectgarbage": "memory is freed by itself",
	"gcinfo":         "memory is freed by itself",
	"newproxy":       "use a table with a metatable",
	"string.dump":    "functions cannot be saved; keep data in a rules.var",
	"table.unpack":   "Lua 5.1 calls it unpack",
	"table.pack":     "write { ... }, and count with select(\"#\", ...)",
	"math.round":     "write math.floor(x + 0.5)",
}

// HowToTest ends a message about an undefined global that a script only tests for.
func HowToTest(name string) string {
	return fmt.Sprintf(" (to test whether it exists, write rawget(_G, %q))", name)
}

// undefinedGlobal is the __index of a mod's globals.
func (vm *VM) undefinedGlobal() int {
	name := shorten(plainString(vm.arg(2)), 100)
	known, advice, test := fieldNames(vm.tableArg()), "", ""
	assigned := false
	if f := vm.luaFrame(); f != nil {
		chunk := originOf(f.Fn.Proto).chunk
		known = append(known, chunk.localNames...)
		vm.Charge(len(chunk.Globals))
		_, line := f.where()
		assigned = slices.Contains(chunk.Globals, GlobalUse{Name: name, Line: line, Write: true})
		// Whoever writes _G.name expects that it may be missing.
		if f.current().op() != lua.OP_GETGLOBAL || slices.Contains(chunk.Globals, GlobalUse{Name: name, Line: line, Tested: true}) {
			test = HowToTest(name)
		}
	}
	if instead := leftOut[name]; instead != "" {
		panic(vm.errorf("'%s' is not available; %s%s", name, instead, test))
	}
	if vm.options.Undefined != nil {
		advice = vm.options.Undefined(name)
	}
	switch {
	case assigned && vm.options.FrozenHint != "": // a counter
		advice = "; " + vm.options.FrozenHint
	case advice == "":
		advice = vm.nearest(name, known) + test
	}
	panic(vm.errorf("'%s' is not defined%s", name, advice))
}
