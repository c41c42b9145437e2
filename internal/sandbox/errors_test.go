package sandbox

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func TestMessagesNameWhatIsWrong(t *testing.T) {
	const prelude = "local gun = { range = 3, crew = { size = 4 }, fire = print }\n"
	for text, message := range map[string]string{
		"print(gun.rnage + 1)":                        `attempt to perform arithmetic on field 'rnage' (a nil value); did you mean "range"?`,
		"print(gun.crow.size)":                        `attempt to index field 'crow' (a nil value); did you mean "crew"?`,
		"gun.crow.size = 1":                           `attempt to index field 'crow' (a nil value); did you mean "crew"?`,
		"print('a' .. gun.crew.sise .. 'b')":          `attempt to concatenate field 'sise' (a nil value); did you mean "size"?`,
		"print(2 > gun.rang)":                         `attempt to compare nil with number: field 'rang' is nil; did you mean "range"?`,
		"gun:frie()":                                  `attempt to call method 'frie' (a nil value); did you mean "fire"?`,
		"local function f() return #gun.crow end f()": `attempt to get length of field 'crow' (a nil value); did you mean "crew"?`,
		"for _ in ipairs(gun.crow) do end":            `bad argument #1 to 'ipairs' (table expected, got nil): field 'crow' is nil; did you mean "crew"?`,
		"math.flor(1)":                                `attempt to call field 'flor' (a nil value); did you mean "floor"?`,
		"local s = 'a' s:uper()":                      `attempt to call method 'uper' (a nil value); did you mean "upper"?`,
		"local unit unit:move()":                      `attempt to index local 'unit' (a nil value); it has no value here, so test it first: if unit then ... end`,
		"gun.shots = gun.shots + 1":                   `attempt to perform arithmetic on field 'shots' (a nil value); to count it as 0 while it has no value, write (gun.shots or 0)`,
		"for _, man in gun.crew do end":               `attempt to call a table value; to go through a list, write: for _, item in ipairs(list) do`,
		"print('range ' + gun.range)":                 `attempt to perform arithmetic on a string value; to join text, write .. in place of +`,
		"pirnt(1)":                                    `'pirnt' is not defined; did you mean "print"?`,
		"print(gnu)":                                  `'gnu' is not defined; did you mean "gun"?`,
		"table.unpack({})":                            `attempt to call field 'unpack' (a nil value); Lua 5.1 calls it unpack`,
		"dofile('x')":                                 `'dofile' is not available; use require`,
		"math.random(6)":                              `math.random is not available here, because a game must be repeatable; use game:roll`,
		"error({})":                                   `error() was given a table value; give it a message`,
		"error('bare', 0)":                            `bare`,
		"local function f() return 1 + f() end f()":   `stack overflow; is this endless recursion?`,

		"for _, g in ipairs({ gun }) do for i = 1, 2 do local h = g print(-h.rang) break end end": `attempt to perform arithmetic on field 'rang' (a nil value); did you mean "range"?`,
	} {
		e := newHost(t, Options{}).fail(prelude + text)
		assert.Equal(t, Error{File: "mod/main.lua", Line: 2, Source: text, Message: message, Stack: e.Stack}, *e)
	}
}

func TestWhatIsLeftOutSaysWhatToUse(t *testing.T) {
	mod, plain := newHost(t, Options{}), newHost(t, Options{Lenient: true})
	for name, instead := range leftOut {
		assert.Contains(t, mod.fail(name+"()").Message, instead)
		assert.Contains(t, plain.fail(name+"()").Message, instead)
	}
}

func TestAnErrorCanBlameTheCaller(t *testing.T) {
	e := newHost(t, Options{}).fail("local function check() error('too far', 2) end\r\n\r\n  check()\r\n")
	assert.Equal(t, "mod/main.lua:3: too far\n    check()\n  at mod/main.lua:1 in check\n  at mod/main.lua:3", e.Error())
}

func TestAMessageStaysShortText(t *testing.T) {
	text := newHost(t, Options{}).fail(`error("\27[2J" .. ("x"):rep(100000))`).Error()
	assert.NotContains(t, text, "\x1b")
	assert.Less(t, len(text), 3000)
}

func TestRunawayScriptsAreStopped(t *testing.T) {
	const big = "local s = ('x'):rep(1e6) "
	for text, message := range map[string]string{
		"while true do end": "ran too long",
		"while true do pcall(function() while true do end end) end":                  "ran too long",
		"return pcall(function() repeat until false end)":                            "ran too long",
		"xpcall(error, function() while true do end end)":                            "ran too long",
		"local function f() return f() end f()":                                      "ran too long",
		"local function f() pcall(f) pcall(f) end f()":                               "ran too long",
		"local function f(...) return f(1, ...) end f()":                             "ran too long",
		"for _ in math.abs, 1 do end":                                                "ran too long",
		"for i = 1, 1, 0 do end":                                                     "ran too long",
		"local t = {} while true do t[#t + 1] = { x = 1 } end":                       "ran too long",
		"local t = {} while true do table.insert(t, 1, 1) end":                       "ran too long",
		"table.insert({}, -1e9, 1)":                                                  "ran too long",
		"local t = {} for i = 1, 1e9 do t[i * 1e5] = 1 end":                          "ran too long",
		"string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')":                          "ran too long",
		"string.find(('('):rep(1e5), '%b()')":                                        "ran too long",
		"while true do pcall(function() return undefined end) end":                   "ran too long",
		big + "local t = {} while true do t[#t + 1] = s:upper() end":                 "ran too long",
		big + "local t = {} while true do t[s] = 1 end":                              "ran too long",
		big + "while true do tonumber(s) end":                                        "ran too long",
		"while true do hook(function() for i = 1, 1e5 do end end) end":               "the hooks that it set off",
		"local s = 'x' while true do s = s .. s end":                                 "longer than 1 MiB",
		"pcall(string.rep, 'x', 1e18)":                                               "longer than 1 MiB",
		big + "s = table.concat({ s, s })":                                           "longer than 1 MiB",
		big + "s = ('%s%s'):format(s, s)":                                            "longer than 1 MiB",
		big + "s = s:gsub('x', s)":                                                   "longer than 1 MiB",
		"while true do print('a line of some length') end":                           "printed more than 256 KiB",
		"string.format('%999999999d', 1)":                                            "width or precision too long",
		"unpack({}, 1, 1e9)":                                                         "too many results",
		"string.find('', ('a*'):rep(1e4))":                                           "pattern too complex",
		"local t = setmetatable({}, { __index = function(t) return t.x end }) t.x()": "stack overflow",
		"local function f(...) f(1, ...) end f(unpack({}, 1, 7000))":                 "stack overflow",
		"local t = {} setmetatable(t, { __index = t }) t.x()":                        "loop in gettable",
	} {
		t.Run(text, func(t *testing.T) {
			h := newHost(t, Options{})
			e := h.fail(text)
			assert.Contains(t, e.Message, message)
			assert.Equal(t, text, e.Source)
			assert.Equal(t, lua.LNumber(2), h.eval("return 1 + 1"))
		})
	}
}

func TestAListHasAGreatestLength(t *testing.T) {
	h := newHost(t, Options{})
	fn := h.load("local t = {} for i = 1, 1e9 do t[i] = true end")
	assert.ErrorContains(t, Catch(func() { h.Call(fn, 1e9) }), "more than 4000000 items")
}

func TestTheBackstopCatchesWhatStepsMiss(t *testing.T) {
	h := newHost(t, Options{})
	e := h.fail("local a = ('x'):rep(1e6) local b = a .. 'y' while a < b do end")
	assert.ErrorIs(t, e, ErrOverload)
	assert.Contains(t, e.Message, "too much time")

	fn := h.load("local t, s = {}, ('x'):rep(1e5) while true do t[#t + 1] = s .. #t end")
	err := Catch(func() { h.Call(fn, 1e9) })
	assert.ErrorIs(t, err, ErrOverload)
	assert.ErrorContains(t, err, "too much memory")
}

func TestFrozenStateRefusesWrites(t *testing.T) {
	const prelude = `
		local count, cache, list, words = 0, { deep = {} }, { 2, 1 }, ("a b"):gmatch("%a")
		local object = setmetatable({}, { __index = {}, __newindex = cache })
		total = 0
		return function()
	`
	for text, what := range map[string]string{
		"count = count + 1":                   "the local 'count'",
		"(function() count = 1 end)()":        "the local 'count'",
		"total = 1":                           "the global 'total'",
		"fresh = 1":                           "the global 'fresh'",
		"function fresh() end":                "the global 'fresh'",
		"_G.total = 1":                        "'_G.total'",
		"cache.deep.x = 1":                    "'cache.deep.x'",
		"local a; a, cache.x = 1, 2":          "'cache.x'",
		"local alias = list; alias[3] = 1":    "'alias[3]'",
		"object.x = 1":                        "'object.x'",
		"getmetatable(object).__index.x = 1":  "'__index.x'",
		"getmetatable(object).x = 1":          "the field 'x' of this table",
		"math.pi = 3":                         "'math.pi'",
		"table.insert(list, 1)":               "the table 'list'",
		"table.remove(list)":                  "the table 'list'",
		"table.sort(list)":                    "the table 'list'",
		"rawset(cache.deep, 1, 1)":            "the table 'cache.deep'",
		"setmetatable(cache, {})":             "the table 'cache'",
		"pcall(table.insert, list, 1)":        "this table",
		"pcall(function() cache.x = nil end)": "'cache.x'",
		"words()":                             "the position of this gmatch iterator",
	} {
		h := newHost(t, Options{FrozenHint: "use rules.var"})
		fn := h.eval(prelude + text + "\nend").(*lua.LFunction)
		h.Freeze(fn)
		e := h.failure(fn)
		assert.ErrorIs(t, e, ErrFrozen, text)
		assert.Equal(t, "cannot change "+what+" after loading; use rules.var", e.Message)
		assert.Equal(t, text, e.Source)
	}
}

func TestWhatIsMadeAfterFreezingStaysWritable(t *testing.T) {
	h := newHost(t, Options{})
	fn := h.eval(`
		local function counter() local n = 0 return function() n = n + 1 return n end end
		kept = counter()
		return function()
			local t, count = {}, counter()
			t.x = count()
			table.insert(t, count())
			return t.x + t[1]
		end`).(*lua.LFunction)
	h.Freeze(fn)
	sum, _ := h.Call(fn, testSteps)
	assert.Equal(t, lua.LNumber(3), sum)
	assert.ErrorIs(t, h.fail("kept()"), ErrFrozen)
	h.globals = h.NewGlobals()
	h.eval("scratch = 1")
}

func TestANameIsReadAnewInAnotherFrozenTable(t *testing.T) {
	h := newHost(t, Options{})
	wide := numbered("f%d = 0, ", 40)
	fn := h.eval(`
		local first, second, third = { ` + wide + ` x = "a" }, { ` + wide + ` x = "b" }, { ` + wide + ` }
		local heir = setmetatable({}, { __index = second })
		local function x(t) return t.x or "-" end
		x(first)
		first.x = "A"
		return function()
			local open = { ` + wide + ` x = "c" }
			local before = x(open)
			open.x = "d"
			return x(first) .. x(first) .. x(second) .. x(third) .. x(heir) .. x(first) .. before .. x(open)
		end`).(*lua.LFunction)
	h.Freeze(fn)
	read, _ := h.Call(fn, testSteps)
	assert.Equal(t, lua.LString("AAb-bAcd"), read)
}

// numbered repeats a format that has one number in it.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i+1)
	}
	return b.String()
}

func TestCompileErrors(t *testing.T) {
	for _, c := range []struct {
		text    string
		line    int
		message string
	}{
		{"local function f()\n  if x then\n    g()\nend\n\nf()\n", 2, "this 'if' is never closed; 'end' expected"},
		{"on(function()\n  for i = 1, 2 do\n    g()\nend)\nf()\n", 2, "this 'do' is never closed; 'end' expected"},
		{"f()\nfunction g()\n  h()\n", 2, "this 'function' is never closed"},
		{"\nf(1, {\n  2,\n)\n", 2, "this '{' is never closed; '}' expected"},
		{"f()\nend", 2, "one 'end' too many"},
		{"f()\nx = 'abc\ng()", 2, "never closed"},
		{"f()\n--[[ abc\ng()", 2, "never closed"},
		{"f()\nx =\n", 2, "ends in the middle"},
		{"if a != b then end", 1, "~="},
		{"if a = b then end", 1, "write =="},
		{"x += 1", 1, "x = x + 1"},
		{"if a\n  f()\nend", 2, "does the 'if' on line 1 lack its 'then'?"},
		{"t = {\n  a = 1\n  b = 2\n}", 3, "comma"},
		{"t = {\n  f = function()\n    if a then\n      g()\n    h()\n  end,\n}", 3, "this 'if' is never closed"},
		{"t = {\nf = function()\nif a then\ng()\nend,\n}", 2, "this 'function' is never closed"},
		{"t = {\n  f = function()\n    if a then g() end end\n    h()\n  end,\n}", 4, "is the 'end' on line 3 one too many?"},
		{"t = {\n  a = { 1 }\n  b = 2\n}", 3, "is a comma missing at the end of line 2?"},
		{"t = {\n  f = function() if a then end end\n  b = 2\n}", 3, "is a comma missing at the end of line 2?"},
		{"t = {\n  { a = 1 }\n  { a = 2 }\n}", 3, "is a comma missing at the end of line 2?"},
		{"on('a' 'b')", 1, "is a comma missing before it?"},
		{"on(function()\n  f()\nend\n\non()", 5, "is a ')' missing at the end of line 3, to close the '(' of line 1?"},
		{"if #{ 1 } > 0 f() end", 1, "lack its 'then'"},
		{"if a then false, 'no' end", 1, "is 'return' missing"},
		{"if a then move + 1 end", 1, "is 'return' missing"},
		{"function f(unit)\n  unit.at.zone\nend", 3, "is 'return' missing"},
		{"f()\nunit.hp == 1", 2, "to assign, write ="},
		{"If a then end", 1, "write 'if' in small letters"},
		{"if a Then end", 1, "write 'then' in small letters"},
		{"f()\n# a note", 2, "a comment starts with --"},
		{"```lua\nf()", 1, "remove the ` marks"},
		{"local légère = 1", 1, "no accents"},
		{"x = “a”", 1, "plain quotes"},
		{"while x do continue end", 1, "no continue"},
		{"\ngoto done", 2, "no goto"},
		{"x = 1e+", 1, "malformed number"},
		{"\n\nbreak", 3, "no loop to break"},
		{"\nfunction f() return ... end", 2, "cannot use '...'"},
		{"x = " + strings.Repeat("{", 1e5) + strings.Repeat("}", 1e5), 1, "nested more than 400 deep"},
		{strings.Repeat("do ", 1e5) + strings.Repeat("end ", 1e5), 1, "nested more than 400 deep"},
		{strings.Repeat(" ", maxSource+1), 1, "larger than 1 MiB"},
		{numbered("local v%d\n", 201), 201, "too many local variables"},
		{"f(" + numbered("%d,", 300) + "0)", 1, "too many local variables or arguments"},
		{numbered("g%d = 1\n", 1001), 1001, "more than 1000 different globals"},
		{strings.Repeat("f = function() end\n", 5001), 5001, "more than 5000 functions"},
		{"t = {" + numbered("%d,", 25001) + "}", 1, "more than 25000 items"},
		{strings.Repeat("f()", 70000), 1, "too long"},
		{"local a, b\n" + strings.Repeat("a, b = b < b ", 20000), 1, "too long"},
	} {
		_, err := Compile("mod/main.lua", c.text)
		var e *Error
		require.ErrorAs(t, err, &e, c.message)
		assert.Contains(t, e.Message, c.message)
		assert.Equal(t, c.line, e.Line, c.message)
	}
}

func TestALongTableCompiles(t *testing.T) {
	h := newHost(t, Options{})
	h.eval("local t = {" + numbered("'k%d',", 25000) + "} t.last = 0.5 print(#t, t[25000]:upper(), t.last + 1)")
	assert.Equal(t, []string{"25000\tK25000\t1.5"}, h.printed)
}

func TestWhatALinterIsTold(t *testing.T) {
	chunk, err := Compile("lint.lua", "\uFEFFlocal a = b\nfunction c(d, ...)\n  e, a = d, arg\n  a:emit('x', d, 'y')\nend")
	require.NoError(t, err)
	assert.Equal(t, []GlobalUse{{"b", 1, false, false}, {"c", 2, true, false}, {"e", 3, true, false}}, chunk.Globals)
	assert.Equal(t, []CallUse{{"emit", 4, []string{"x", "", "y"}}}, chunk.Calls)
}

func TestANoBreakSpaceIsASpace(t *testing.T) {
	h := newHost(t, Options{})
	assert.Equal(t, lua.LNumber(3), h.eval("\u00a0\u00a0return\u00a01 +\u00a02"))
	assert.Equal(t, lua.LString("a\u00a0b"), h.eval("return 'a\u00a0b'"))
}
