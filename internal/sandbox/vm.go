package sandbox

import (
	"fmt"
	"io"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Limits on a running script.
const (
	maxFrames    = 6000
	maxRegisters = 1 << 19
	maxCalls     = 250       // Calls within Calls
	maxValues    = 8000      // results of unpack and string.byte
	maxItems     = 4_000_000 // in a list; growing a longer one would take too much memory at once
	maxString    = 1 << 20
	maxOutput    = 1 << 18 // bytes printed in one outermost Call
	lenientRoom  = 32      // plain Lua gets this many times maxString and maxOutput
	fileSteps    = 50_000_000
)

// Options is the host's policy for a VM.
type Options struct {
	// Print receives each line that the script prints. If it is nil, the lines are dropped.
	Print func(line string)
	// Random backs math.random: it returns 1..n, and may panic with an error. If it is nil, math.random is an error.
	Random func(n int) int
	// Interrupted is polled every thousand steps or so. True ends the call with an *Error that wraps ErrInterrupted.
	Interrupted func() bool
	// Lenient is plain Lua 5.1: an undefined global is nil, and messages suggest no nearest names.
	Lenient bool
	// FrozenHint ends the message about a write to frozen state.
	FrozenHint string
	// Undefined may end the message about an undefined global, if the name means something to the host.
	Undefined func(name string) string
}

// VM runs chunks, on one goroutine at a time.
//
// A host function can fail in three ways. Throw, like L.RaiseError, is an ordinary Lua error, which pcall may catch. A panic with
// an error becomes an *Error that wraps it. A panic with any other value reaches the caller of Call unchanged.
// pcall catches neither of the last two.
type VM struct {
	budget
	l       *lua.LState
	state   *state
	reg     *registers
	options Options
	// stockLoop is gopher-lua's own, which still enters a Go function that it was asked to call.
	stockLoop func(*lua.LState, *frame)

	depth     int    // Calls in progress
	outermost int    // the depth at which a Call counts as outermost
	floor     *frame // the innermost of those that wait for an Aside
	maxString int
	maxOutput int

	unprotected any // a panic on its way through pcall

	numberBlock
	library
	frozen
}

// New returns a VM with nothing loaded.
func New(options Options) (*VM, error) {
	if err := usable(); err != nil {
		return nil, err
	}
	l := lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxFrames,
		RegistrySize: 1024, RegistryGrowStep: maxRegisters / 32, RegistryMaxSize: maxRegisters,
	})
	vm := &VM{l: l, state: stateOf(l), reg: stateOf(l).reg, options: options, maxString: maxString, maxOutput: maxOutput}
	if options.Lenient {
		vm.maxString *= lenientRoom
		vm.maxOutput *= lenientRoom
	}
	vm.budget = budget{callEnd: never, allEnd: never}
	vm.state.hasErrorFunc = true
	l.G.MainThread, l.G.CurrentThread = l, l
	l.Panic = vm.onRaise
	vm.stockLoop, vm.state.mainLoop = vm.state.mainLoop, vm.enter
	vm.openLibrary()
	return vm, nil
}

// State is for making tables, functions and userdata. It is the state that every host function is given.
// Run Lua with Call, never with the state's own PCall, Load or DoString.
func (vm *VM) State() *lua.LState { return vm.l }

// Load returns the function that runs a chunk with these globals.
func (vm *VM) Load(c *Chunk, globals *lua.LTable) *lua.LFunction {
	r := &routine{FunctionProto: *c.proto}
	return &lua.LFunction{Env: globals, Proto: &r.FunctionProto}
}

// Call calls fn with a budget of steps, and returns its first two results. A failure panics with an *Error; see Catch.
//
// A host function may use Call again. The inner call has its own budget, and what it spends counts only against the
// overall cap of the outermost call. However a call ends, the VM is left as it was found.
func (vm *VM) Call(fn *lua.LFunction, steps int, args ...lua.LValue) (first, second lua.LValue) {
	vm.checkDepth()
	start, outer, returned := vm.position(), vm.openAccount(steps), false
	defer func() {
		if !returned {
			vm.abandon(recover(), start, outer)
		}
	}()
	vm.call(vm.place(fn, args), 2)
	second, first = vm.pop(), vm.pop()
	returned = true
	vm.closeAccount(outer)
	return first, second
}

// Delegate is Call for a host function, such as require, whose own caller may catch fn's Lua errors with pcall.
func (vm *VM) Delegate(fn *lua.LFunction, steps int, args ...lua.LValue) lua.LValue {
	vm.checkDepth()
	defer vm.closeAccount(vm.openAccount(steps))
	vm.call(vm.place(fn, args), 1)
	return vm.pop()
}

func (vm *VM) checkDepth() {
	if vm.depth >= maxCalls {
		panic(vm.newError(fmt.Sprintf("hooks call each other more than %d deep; is this endless recursion?", maxCalls), ErrLimit))
	}
}

// abandon ends a Call that panicked, and passes the panic on.
func (vm *VM) abandon(cause any, start position, outer account) {
	switch c := cause.(type) {
	case *Error:
	case *thrown:
		cause = vm.uncaught(c)
	case error:
		cause = vm.newError(c.Error(), c)
	}
	vm.unwind(start)
	vm.closeAccount(outer)
	if cause != nil { // nil when the goroutine is exiting
		panic(cause)
	}
}

// Isolate runs f so that the Calls in it count as outermost, each with an overall cap of its own. Their steps still
// count against the enclosing call's cap. The host may recover their panics, and the enclosing Lua goes on unharmed.
func (vm *VM) Isolate(f func()) {
	defer func(outermost int) { vm.outermost = outermost }(vm.outermost)
	vm.outermost = vm.depth
	f()
}

// Aside runs f as if no call were in progress. Those that are do not pay for it, and are not named in its errors.
func (vm *VM) Aside(f func()) {
	waiting, depth, outermost, floor := vm.budget, vm.depth, vm.outermost, vm.floor
	defer func() {
		vm.budget, vm.depth, vm.outermost, vm.floor = waiting.resumedAt(vm.steps), depth, outermost, floor
	}()
	vm.callEnd, vm.allEnd, vm.depth, vm.outermost, vm.floor = never, never, 0, 0, vm.state.currentFrame
	f()
}

// Catch runs f, and returns the *Error that it panicked with, if any. Other panics pass through.
func Catch(f func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	f()
	return nil
}

// Where returns the line that the innermost Lua function is at, or "", 0 if none is running.
func (vm *VM) Where() (file string, line int) {
	if f := vm.luaFrame(); f != nil {
		return f.where()
	}
	return "", 0
}

func (vm *VM) luaFrame() *frame {
	for f := vm.state.currentFrame; f != vm.floor; f = f.Parent {
		if !f.Fn.IsG {
			return f
		}
	}
	return nil
}

func (f *frame) where() (file string, line int) {
	return f.Fn.Proto.SourceName, f.Fn.Proto.DbgSourcePositions[max(f.Pc-1, 0)]
}

// ToString is Lua's tostring, which here never shows an address. If a __tostring fails, it panics as Call does.
func (vm *VM) ToString(v lua.LValue) string {
	if fn, ok := vm.metamethod(v, "__tostring").(*lua.LFunction); ok {
		const steps = 100_000
		v, _ = vm.Call(fn, steps, v)
	}
	return plainString(v)
}

// RunFile runs plain Lua in a fresh sandbox, and prints to out.
func RunFile(name, text string, out io.Writer) error {
	if strings.HasPrefix(text, "#") { // a "#!" line
		text = "--" + text
	}
	chunk, err := Compile(name, text)
	if err != nil {
		return err
	}
	vm, err := New(Options{Lenient: true, Print: func(line string) {
		if _, err := io.WriteString(out, line+"\n"); err != nil {
			panic(fmt.Errorf("cannot print: %w", err))
		}
	}})
	if err != nil {
		return err
	}
	return Catch(func() { vm.Call(vm.Load(chunk, vm.NewGlobals()), fileSteps) })
}
