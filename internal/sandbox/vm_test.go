package sandbox

import (
	"errors"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

const testSteps = 1_000_000

// host is a VM with one mod, whose output is kept.
type host struct {
	*VM
	t       testing.TB
	globals *lua.LTable
	printed []string
}

// newHost gives the mod hook(f, ...), which makes a nested Call, and try(f), which does so under Isolate.
func newHost(t testing.TB, options Options) *host {
	h := &host{t: t}
	options.Print = func(line string) { h.printed = append(h.printed, line) }
	h.VM = mustNew(options)
	h.globals = h.NewGlobals()
	h.define("hook", func(l *lua.LState) int {
		return h.results(h.Call(l.CheckFunction(1), testSteps, l.Get(2)))
	})
	h.define("try", func(l *lua.LState) int {
		fn, finished := l.CheckFunction(1), false
		h.Isolate(func() {
			defer func() { finished = recover() == nil }()
			h.Call(fn, testSteps)
		})
		return h.result(lua.LBool(finished))
	})
	return h
}

func (h *host) define(name string, fn lua.LGFunction) {
	h.globals.RawSetString(name, h.State().NewFunction(fn))
}

func (h *host) load(text string) *lua.LFunction {
	h.t.Helper()
	chunk, err := Compile("mod/main.lua", text)
	require.NoError(h.t, err)
	return h.Load(chunk, h.globals)
}

// eval runs text, which must succeed, and returns its first result.
func (h *host) eval(text string) (result lua.LValue) {
	h.t.Helper()
	require.NoError(h.t, Catch(func() { result, _ = h.Call(h.load(text), testSteps) }))
	return result
}

// failure calls fn, which must fail and leave the VM clean.
func (h *host) failure(fn *lua.LFunction) *Error {
	h.t.Helper()
	var e *Error
	require.ErrorAs(h.t, Catch(func() { h.Call(fn, testSteps) }), &e)
	h.requireClean()
	return e
}

func (h *host) fail(text string) *Error {
	h.t.Helper()
	return h.failure(h.load(text))
}

func (h *host) requireClean() {
	h.t.Helper()
	require.Equal(h.t, position{}, h.position())
	require.Zero(h.t, h.depth)
	require.Nil(h.t, h.state.uvcache)
}

func TestMirrorsMatchTheLibrary(t *testing.T) {
	require.NoError(t, checkLayout())
	type moved struct{ Pc int }
	assert.ErrorContains(t, compareLayout(reflect.TypeFor[moved](), reflect.TypeFor[frame]()), "sandbox.frame.Pc differs")
}

func TestCallPassesArgumentsAndTwoResults(t *testing.T) {
	h := newHost(t, Options{})
	first, second := h.Call(h.load("local a, b = ... return b, a, 3"), 100, lua.LTrue, Integer(5))
	assert.Equal(t, []lua.LValue{lua.LNumber(5), lua.LTrue}, []lua.LValue{first, second})
	first, second = h.Call(h.load(""), 100)
	assert.Equal(t, []lua.LValue{lua.LNil, lua.LNil}, []lua.LValue{first, second})
	h.requireClean()
}

func TestCallDoesNotAllocate(t *testing.T) {
	h := newHost(t, Options{})
	fn := h.eval("local t = {1, 2, x = 3} return function(n) for _, v in ipairs(t) do n = math.max(n, v + t.x) end return n end")
	assert.Zero(t, testing.AllocsPerRun(100, func() { h.Call(fn.(*lua.LFunction), 1000, Integer(1)) }))
}

func TestHowHostFunctionsFail(t *testing.T) {
	type signal struct{}
	mine := errors.New("the unit is eliminated")
	h := newHost(t, Options{})
	h.define("raise", func(l *lua.LState) int { l.RaiseError("no %s", "good"); return 0 })
	h.define("refuse", func(*lua.LState) int { panic(mine) })
	h.define("crash", func(l *lua.LState) int { return []int{}[l.GetTop()] })
	h.define("stop", func(*lua.LState) int { panic(signal{}) })

	assert.Equal(t, lua.LString("mod/main.lua:1: no good"), h.eval("return select(2, pcall(raise))"))
	assert.Equal(t, "mod/main.lua:2: no good\n    raise()", h.fail("\nraise()").Error())

	e := h.fail("pcall(function()\n refuse() end)")
	assert.ErrorIs(t, e, mine)
	assert.Equal(t, 2, e.Line)

	var crash runtime.Error
	assert.ErrorAs(t, h.fail("pcall(crash)"), &crash)

	fn := h.load("local n = 7; function get() return n end; pcall(hook, function() xpcall(stop, print) end); print('went on')")
	assert.PanicsWithValue(t, signal{}, func() { _ = Catch(func() { h.Call(fn, testSteps) }) })
	h.requireClean()
	assert.Empty(t, h.printed)
	assert.Equal(t, lua.LNumber(7), h.eval("local a, b, c = 1, 2, 3 return get()"))

	assert.EqualError(t, Catch(func() { h.State().RaiseError("outside") }), "outside")
}

func TestPcallCannotCatchAnErrorFromANestedCall(t *testing.T) {
	e := newHost(t, Options{}).fail("pcall(hook, function()\n error('inner') end)")
	assert.Equal(t, "inner", e.Message)
	assert.Equal(t, []Frame{{File: "mod/main.lua", Line: 2}, {File: "mod/main.lua", Line: 1}}, e.Stack)
}

func TestEachCallHasItsOwnBudget(t *testing.T) {
	h := newHost(t, Options{})
	fn := h.load("for i = 1, 5 do hook(function() for j = 1, 900000 do end end) end")
	require.NoError(t, Catch(func() { h.Call(fn, 100) }))
	assert.ErrorIs(t, Catch(func() { h.Call(fn, 10) }), ErrLimit)

	h.define("work", func(*lua.LState) int { h.Charge(testSteps); return 0 })
	assert.ErrorIs(t, h.fail("pcall(work)"), ErrLimit)
	assert.NotPanics(t, func() { h.Charge(100 * testSteps) }, "outside a call, work is free")
}

func TestIsolatedFailuresLeaveTheCallerUnharmed(t *testing.T) {
	h := newHost(t, Options{})
	h.eval(`
		local n = 0
		local function count() n = n + 1 end
		print(try(function() count() error("x") end), try(function() count() while true do end end), try(count))
		count()
		print(n)`)
	assert.Equal(t, []string{"false\tfalse\ttrue", "4"}, h.printed)
	assert.ErrorIs(t, h.fail("while true do try(function() while true do end end) end"), ErrLimit)
}

func TestWorkAsideIsNoPartOfTheCallThatWaits(t *testing.T) {
	h := newHost(t, Options{})
	var failure error
	h.define("aside", func(l *lua.LState) int {
		fn := l.CheckFunction(1)
		h.Aside(func() { failure = Catch(func() { h.Call(fn, testSteps) }) })
		return 0
	})
	h.eval("for i = 1, 25 do\naside(function() while true do end end)\nend print('went on')")
	assert.Equal(t, []string{"went on"}, h.printed, "25 whole budgets are more than the overall cap")
	assert.EqualError(t, failure, "mod/main.lua:2: the script ran too long; is this an endless loop?\n    aside(function() while true do end end)")
	assert.ErrorIs(t, h.fail("while true do aside(function() end) end"), ErrLimit)
}

func TestLongFiniteChainsPass(t *testing.T) {
	h := newHost(t, Options{})
	assert.Equal(t, lua.LNumber(200), h.eval("local function f(n) return n == 0 and 0 or 1 + hook(f, n - 1) end return f(200)"))
	assert.Equal(t, lua.LNumber(5000), h.eval("local function f(n) return n == 0 and 0 or 1 + f(n - 1) end return f(5000)"))
}

func TestEndlessRecursionShowsTheChain(t *testing.T) {
	e := newHost(t, Options{}).fail("function ping() hook(pong) end\nfunction pong() hook(ping) end\nping()")
	assert.Equal(t, `mod/main.lua:2: hooks call each other more than 250 deep; is this endless recursion?
    function pong() hook(ping) end
  at mod/main.lua:2 in pong (125 times)
  at mod/main.lua:1 in ping (125 times)
  at mod/main.lua:3`, e.Error())
}

func TestInterruptionHoldsUntilTheRunEnds(t *testing.T) {
	polls := 0
	h := newHost(t, Options{Interrupted: func() bool { polls++; return polls == 3 }})
	assert.ErrorIs(t, h.fail("try(function() while true do end end) print('went on')"), ErrInterrupted)
	assert.Empty(t, h.printed)
	h.eval("for i = 1, 10000 do end")
}

func TestModsCannotChangeEachOthersLibraries(t *testing.T) {
	h := newHost(t, Options{})
	h.eval(`
		math.floor, table.insert, string.upper, shared = nil, nil, nil, 1
		function string.shout(s) return s .. "!" end
		getmetatable("").__index = {}
		print(("a"):shout(), getmetatable(_G))`)
	h.globals = h.NewGlobals()
	h.eval(`print(math.floor(1.5), ("a"):upper(), type(table.insert), ("a").shout, rawget(_G, "shared"))`)
	assert.Equal(t, []string{"a!\tfalse", "1\tA\tfunction\tnil\tnil"}, h.printed)
}

func TestHostObjects(t *testing.T) {
	h := newHost(t, Options{})
	l, fields := h.State(), map[lua.LValue]lua.LValue{lua.LNumber(1): lua.LString("first")}
	meta := l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
		"__index": func(l *lua.LState) int {
			if v, ok := fields[l.Get(2)]; ok {
				return h.result(v)
			}
			return 0
		},
		"__newindex": func(l *lua.LState) int { fields[l.Get(2)] = l.Get(3); return 0 },
		"__tostring": func(*lua.LState) int { return h.result(lua.LString("foy")) },
		"__eq":       func(*lua.LState) int { return h.result(lua.LTrue) },
	})
	unit := &lua.LUserData{Value: single{}, Metatable: meta}
	h.globals.RawSetString("unit", unit)
	h.globals.RawSetString("twin", &lua.LUserData{Metatable: meta})
	h.Freeze()
	h.eval(`
		unit.hp = 3
		print(unit.hp, #unit, unit == twin, getmetatable(unit), unit .. " and " .. twin, ("%s"):format(unit), table.concat({unit, 1}))
		for i, v in ipairs(unit) do print(i, v) end`)
	assert.Equal(t, []string{"3\t1\ttrue\tnil\tfoy and foy\tfoy\tfoy1", "1\tfirst"}, h.printed)
	assert.Equal(t, "foy", h.ToString(unit))
	assert.Equal(t, "table", h.ToString(meta))
}

type single struct{}

func (single) Len() int { return 1 }

func TestTheHostReadsAScriptsTablesInTheOrderOfPairs(t *testing.T) {
	h := newHost(t, Options{})
	for source, want := range map[string]string{
		"local t = { 'x', b = 1, c = 2 } t.a = 3 t.c = nil t[2] = 'y' t.d = 1 return t":                 "1 2 b a d",
		"local t = {} for k in ('qwertyuiopas'):gmatch('.') do t[k] = 1 end t.w = nil t.w = 2 return t": "q e r t y u i o p a s w",
	} {
		var keys []string
		for key := range Pairs(h.eval(source).(*lua.LTable)) {
			keys = append(keys, key.String())
		}
		assert.Equal(t, want, strings.Join(keys, " "))
		h.eval("local keys = {} for k in pairs((function() " + source + " end)()) do keys[#keys + 1] = k end print(table.concat(keys, ' '))")
		assert.Equal(t, want, h.printed[len(h.printed)-1])
	}
}

func TestAnObjectAnswersForItself(t *testing.T) {
	h := newHost(t, Options{})
	h.globals.RawSetString("box", &lua.LUserData{Value: &box{}, Metatable: lua.LNil})
	h.eval(`box.any = "full" print(box.other, box == "full", "full" == box, box ~= "empty", box == nil, table.concat(box))`)
	assert.Equal(t, []string{"full\ttrue\ttrue\ttrue\tfalse\tfull"}, h.printed)
}

type box struct{ content lua.LValue }

func (b *box) Field(lua.LValue, *any) lua.LValue { return b.content }
func (b *box) SetField(_, value lua.LValue)      { b.content = value }
func (b *box) Equals(other lua.LValue) bool      { return other == b.content }
func (b *box) Table() *lua.LTable {
	list, items := MakeList(1)
	items[0] = b.content
	return list
}

func TestWhere(t *testing.T) {
	h := newHost(t, Options{})
	h.define("where", func(*lua.LState) int {
		file, line := h.Where()
		return h.results(lua.LString(file), Integer(line))
	})
	h.eval("local function f()\n return where()\nend\nprint(f())")
	assert.Equal(t, []string{"mod/main.lua\t2"}, h.printed)
	file, _ := h.Where()
	assert.Empty(t, file)
}

func TestRandomComesFromTheHost(t *testing.T) {
	h := newHost(t, Options{Random: func(n int) int { return n }})
	h.eval("print(math.random(6), math.random(-3, 4), math.random() < 1, pcall(math.random, 0))")
	assert.Equal(t, []string{"6\t4\ttrue\tfalse\tbad argument #1 to '?' (interval is empty)"}, h.printed)
}

func TestAChunkIsSharedBetweenGoroutines(t *testing.T) {
	chunk, err := Compile("shared.lua", "local t = {} for i = 1, 1000 do t[i] = i .. '' end return #t")
	require.NoError(t, err)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			vm := mustNew(Options{})
			n, _ := vm.Call(vm.Load(chunk, vm.NewGlobals()), testSteps)
			assert.Equal(t, lua.LNumber(1000), n)
		})
	}
	group.Wait()
}

func TestRunFile(t *testing.T) {
	var out strings.Builder
	err := RunFile("plain.lua", "#!/usr/bin/lua\nprint(undefined, 1)\nerror('stop')", &out)
	assert.Equal(t, "nil\t1\n", out.String())
	assert.EqualError(t, err, "plain.lua:3: stop\n    error('stop')")
}

func mustNew(options Options) *VM {
	vm, err := New(options)
	if err != nil {
		panic(err)
	}
	return vm
}

func TestAnotherGopherLuaIsAnErrorThatNamesIt(t *testing.T) {
	built := func(dep debug.Module) error { return checkVersion(&debug.BuildInfo{Deps: []*debug.Module{&dep}}) }
	assert.ErrorContains(t, built(debug.Module{Path: luaModule, Version: "v1.2.0"}), "needs gopher-lua v1.1.2, and this program has v1.2.0")
	assert.NoError(t, built(debug.Module{Path: luaModule, Version: "v1.2.0", Replace: &debug.Module{Version: luaVersion}}))
	assert.NoError(t, checkVersion(nil))
}
