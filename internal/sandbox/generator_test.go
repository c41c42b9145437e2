package sandbox

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// generatorPrelude defines what generated programs use. Nothing that they print holds an address, NaN or -0.
const generatorPrelude = `
local function id(x) return x end
local function all(...) return ... end
local function count(...) return select("#", ...) end
local function num(x) return type(x) == "number" and x > -1e9 and x < 1e9 and x or 1 end
local function text(x)
  if type(x) == "number" and (x ~= x or x == 0) then return "0" end
  if type(x) == "string" then return (x:gsub("^[^:]*:%d+: ", ""):gsub("%z", "@")) end
  return (type(x) == "table" or type(x) == "function") and type(x) or tostring(x)
end
local function show(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = text((select(i, ...))) end
  print(table.concat(parts, ","))
end
local meta = {}
local function box(x) return setmetatable({ v = num(x) }, meta) end
local function unbox(x) return getmetatable(x) == meta and x.v or num(x) end
for _, event in ipairs({ "add", "sub", "mul", "div", "mod", "pow", "concat" }) do
  meta["__" .. event] = function(a, b) show(event, a, b) return unbox(a) + unbox(b) end
end
function meta.__unm(a) return a.v + 1, 2 end
function meta.__eq(a, b) show("eq") return a.v == b.v and 0 end
function meta.__lt(a, b) show("lt") return a.v < b.v end
function meta:__index(k) show("index", k) return k end
function meta:__newindex(k, v) show("newindex", k, v) end
function meta:__call(...) return self.v, ... end
function meta.__len() return 99 end
local O, T, F, L, up = {}, { x = 1, y = false }, {}, { 3, 1, 2 }, 8
local B = box(2)
function O:m(...) return ... end
G = 9
`

// grammar gives the forms of each <part> of a program. A <variable>, <body> or <loop> depends on the scope.
var grammar = map[string][]string{
	"target": {"<variable>", "<variable>", "<variable>", "T.x", "T.y", "T[<key>]", "G", "up", "B.k"},
	"key":    {`"x"`, `"z"`, "1", "2", "300", "-1", "1.5", "true"},
	"atom":   {"<target>", "<target>", "<target>", "nil", "true", "false", `"s"`, "<digit>", "...", "(...)"},
	"digit":  {"0", "1", "2", "3", "7"},
	"value": {
		"<atom>", "<atom>", "<value> and <value>", "<value> or <value>", "(<value> and <value> or <value>)", "(<value>)",
		"not (<value>)", "not <atom>", "id(<value>)", "(all(<values>))", "all(<values>)", "count(<values>)", "O:m(<values>)",
		"B(<values>)", "select(2, 1, <values>)", "select(-1, 1, <values>)", "unpack({ <values> }, 1, 2)", "<sum>",
		"(<number> <order> <number>)", "((<value>) <equal> (<value>))", "(<boxed> <order> <boxed>)", "(<boxed> <equal> <boxed>)",
		"(<piece> .. <piece>)", "(<piece> .. <piece> .. <piece>)", "((<piece> .. <piece>) .. <piece>)", "#<boxed>", "-<boxed>",
		"({ <values>, k = <value> }).k", "({ k = <value>, <values> })[2]", "({ <fifty> k = <value>, <values> })[<far>]",
		"({ <fifty> <values> })[<far>]", "id(function(...) return <values> end)(<values>)", "<boxed>[<key>]",
		"(function(x, ...) return arg.n, arg[1] end)(<values>)", "count((function(...) return (all(<values>)) end)(<values>))",
		"math.<extreme>(<number>, <number>)", "math.<rounding>(<number>)",
	},
	"values":   {"<value>", "<value>", "<value>, <value>", "<value>, <value>, <value>"},
	"fifty":    {strings.Repeat("1, ", 49), strings.Repeat("2, ", 50), strings.Repeat("3, ", 100)},
	"far":      {"1", "50", "51", "52", "101"},
	"number":   {"num(<value>)", "<digit>", "-2.5", "(#L)"},
	"operand":  {"<number>", "<number>", `"010"`, `" 0x1F "`, "<boxed>"},
	"sum":      {"(<operand> + <operand>)", "(<operand> - <operand> * <operand>)", "(<operand> / 4)", "(<operand> % -3)", "(<operand> ^ 3)"},
	"piece":    {"text(<value>)", "'x'", "1.5", "#L", "<boxed>"},
	"boxed":    {"B", "box(<value>)"},
	"order":    {"<", "<=", ">", ">="},
	"equal":    {"==", "~="},
	"extreme":  {"min", "max"},
	"rounding": {"abs", "floor", "ceil"},
	"simple": {
		"<target> = <value>", "<target> = <value>", "<target> = <values>", "<variable>, <target> = <values>",
		"T.x, <variable>, up = <values>", "show(<values>)", "show(pcall(<library>))", "show(pcall(<library>))",
		"F[#F + 1] = function() return <variable> end", "L[#L + 1] = <digit>", "if #L > 0 then L[#L] = nil end",
		"table.insert(L, <digit>)", "table.insert(L, math.ceil((#L + 1) / 2), <digit>)", "show(table.remove(L, <digit>))",
		"table.sort(L)", "table.sort(L, function(x, y) return x > y end)",
	},
	"compound": {
		"if <value> then <body> end", "if <value> then <body> elseif <value> then <body> else <body> end", "do <body> end",
		"show(pcall(function(...) <function> end, <values>))", "show(pcall(function(...) do <function> end error(<value>) end))",
		"show(xpcall(function(...) do <function> end local x = <value> return x.y.z end, all))",
		"for i = 1, 2 do <loop> end", "for i = <number> % 3, '0', -1 do show(i) <loop> end", "for i, v in ipairs({ 4, 5 }) do <loop> end",
		"for i, v, w in next, { 4, 5 } do show(i, v, w) <loop> end", "for w in id(('a b'):gmatch('%a')) do show(w) <loop> end",
		"local n = 0 while true do n = n + 1 if n > 2 then break end <loop> end", "while <value> do do <loop> end break end",
		"local n = 0 repeat n = n + 1 local m = n do <loop> end until m > 1", "repeat <loop> until true",
	},
	"library": {
		"string.find, <text>, <pattern>, <place>", "string.find, <text>, <text>, <place>, true", "string.match, <text>, <pattern>, <place>",
		"string.gsub, <text>, <pattern>, <replacement>", "string.gsub, <text>, <pattern>, <replacement>, <digit>",
		"function() for x, y in string.gmatch(<text>, <pattern>) do show(x, y) end end", "string.sub, <text>, <place>, <place>",
		"string.byte, <text>, <place>, <place>", "string.rep, <text>, <place>", "string.upper, <text>", "string.lower, <text>",
		"string.reverse, <text>", "string.len, <real>", "string.char, 65, <place>", `string.format, "%q %<flags>s", <text>, <text>`,
		`string.format, "%<flags><whole>|", <real> % 1e6 - 5`, `string.format, "%<flags><fraction>|", <real>`, "tonumber, <text>",
		"tonumber, <text>, 16", "tostring, <real>", "table.concat, L, <text>, <place>", "math.pow, 1.1, <real> % 90", "math.fmod, <real>, 7",
		"math.exp, <real> % 50", "math.log, math.abs(<real>)", "math.log10, math.abs(<real>)", "math.modf, <real>",
		"math.frexp, <real>", "table.foreachi, L, show", "table.foreach, { x = 1 }, all", "rawset, T, <key>, <digit>", "rawget, B, <key>",
		"(ipairs(L)), L, <digit>", "function() local t = { box(3), B, box(1) } table.sort(t) return t[1].v end",
	},
	"text": {`""`, `"abc"`, `"a,b,,c"`, `" 12 "`, `"1e3"`, `"0x1F"`, `"(a(b)c)d"`, `"THE (quick) fox"`, `"aaab"`, `"é\n\"]%"`, "25"},
	"pattern": {
		`"<item>"`, `"<item><item>"`, `"<item><item><item>"`, `"^<item><item>"`, `"<item>$"`, `"(<item>)<item>"`,
		`"(<item>(<item>))"`, `"(<item>)%1"`, `"()<item>()"`, `"<item><broken>"`,
	},
	"item":        {"<class>", "<class>", "<class>*", "<class>+", "<class>-", "<class>?", "%b()", "%f[%w]", ""},
	"class":       {"a", "b", ",", ".", "%a", "%d", "%s", "%W", "%p", "%u", "%x", "%(", "[a-c]", "[^,]", "[%d%s]", "[]a]", "[a-]", "[^%l]"},
	"broken":      {"(", ")", "[", "[^", "%", "%b", "%f", "%2", "%0"},
	"replacement": {`""`, `"-"`, `"%0%0"`, `"<%1>"`, `"%2"`, `"%%"`, "7", "{ a = 1, b = false, c = {} }", "string.upper", "count", "true"},
	"place":       {"nil", "0", "1", "2", "3", "-1", "-2", "-100", "20", `"2"`},
	"real":        {"1", "3", "255", "0.1", "-2.5", "1/3", "1e15", "123456.789", "1e-5", "2^53", "1e100", "99999.95"},
	"flags":       {"", "", "5", "-5", "05", "+", " ", "#", ".0", ".3", "8.2", "+012.4", "#.3", "-#10"},
	"whole":       {"d", "i", "x", "X", "o", "u"},
	"fraction":    {"e", "E", "f", "g", "G"},
}

var part = regexp.MustCompile(`<[a-z]+>`)

// generator writes programs that stress assignment, and/or, loops, closures, varargs, metamethods and the library.
type generator struct {
	*rand.Rand
	names int
}

// context is where in a program a part goes.
type context struct {
	variables      []string
	values, blocks int // how much deeper each may nest
	inLoop         bool
}

func (g *generator) pick(from []string) string { return from[g.IntN(len(from))] }

func (g *generator) expand(form string, c context) string {
	return part.ReplaceAllStringFunc(form, func(tag string) string {
		inner := c
		switch name := strings.Trim(tag, "<>"); name {
		case "variable":
			return g.pick(c.variables)
		case "body":
			return g.block(inner)
		case "loop", "function":
			inner.inLoop = name == "loop"
			return g.block(inner)
		case "value":
			if inner.values--; inner.values < 0 {
				name = "atom"
			}
			fallthrough
		default:
			return g.expand(g.pick(grammar[name]), inner)
		}
	})
}

func (g *generator) block(c context) string {
	c.variables, c.blocks = slices.Clone(c.variables), c.blocks-1
	var b strings.Builder
	for range g.IntN(4) {
		switch kind := g.IntN(10); {
		case kind < 2:
			g.names++
			name := fmt.Sprint("v", g.names)
			b.WriteString(g.expand("local "+name+g.pick([]string{" = <value>", ", a = <values>", ""}), c))
			c.variables = append(c.variables, name)
		case kind < 6 && c.blocks > 0:
			b.WriteString(g.expand("<compound>", c))
		default:
			b.WriteString(g.expand("<simple>", c))
		}
		b.WriteString(";\n")
	}
	if c.inLoop && g.IntN(4) == 0 {
		b.WriteString("break\n")
	}
	return b.String()
}

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	return generatorPrelude + g.expand(`
local function f(p, q, ...)
local a, b = 1, false
<body><body><body>
`+strings.Repeat("show(pcall(<library>))\n", 20)+`show(a, b, p, q, up, G, T.x, T.y, T.z, T[1], T[2], T[300], T[-1], unpack(L))
end
f(3, nil, 5, false, nil)
for i = 1, #F do show(F[i]()) end
`, context{variables: []string{"a", "b", "p", "q"}, values: 2, blocks: 4})
}
