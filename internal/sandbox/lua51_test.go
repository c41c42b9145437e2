package sandbox

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

var programs = flag.Int("programs", 300, "how many generated programs to compare with lua5.1")

// luaCase is a program and what Lua 5.1 prints for it.
type luaCase struct{ name, text, output string }

// readCases reads programs that are parted by "--==" lines. Each starts with its name, and ends with "--> " lines.
func readCases(t testing.TB) (cases []luaCase) {
	file, err := os.ReadFile("testdata/cases.txt")
	require.NoError(t, err)
	for text := range strings.SplitSeq(strings.ReplaceAll(string(file), "\r\n", "\n"), "--==\n") {
		c := luaCase{text: text}
		c.name, _, _ = strings.Cut(strings.TrimPrefix(text, "-- "), "\n")
		for line := range strings.Lines(text) {
			if printed, ok := strings.CutPrefix(line, "--> "); ok {
				c.output += printed
			}
		}
		require.NotEmpty(t, c.output, c.name)
		cases = append(cases, c)
	}
	return cases
}

func output(t *testing.T, text string) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, RunFile("case", text, &out), text)
	return out.String()
}

// realOutputs runs the programs in one lua5.1, each with its own globals.
func realOutputs(t *testing.T, texts []string) []string {
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not on PATH, so nothing was compared with it")
	}
	const separator = "<end of program>\n"
	var script strings.Builder
	for _, text := range texts {
		fmt.Fprintf(&script, "setfenv(assert(loadstring([====[\n%s]====], '=case')), setmetatable({}, { __index = _G }))() io.write(%q)\n",
			text, separator)
	}
	lua51 := exec.CommandContext(t.Context(), "lua5.1", "-")
	lua51.Stdin, lua51.Stderr = strings.NewReader(script.String()), os.Stderr
	out, err := lua51.Output()
	require.NoError(t, err)
	outputs := strings.Split(strings.ReplaceAll(string(out), "\r\n", "\n"), separator)
	require.Len(t, outputs, len(texts)+1)
	return outputs
}

func TestCases(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.name, func(t *testing.T) { assert.Equal(t, c.output, output(t, c.text)) })
	}
}

func TestCasesExpectWhatLua51Prints(t *testing.T) {
	cases := readCases(t)
	var texts []string
	for _, c := range cases {
		texts = append(texts, c.text)
	}
	outputs := realOutputs(t, texts)
	for i, c := range cases {
		assert.Equal(t, outputs[i], c.output, c.name)
	}
}

func TestGeneratedProgramsMatchLua51(t *testing.T) {
	texts := make([]string, *programs)
	for seed := range texts {
		texts[seed] = generate(uint64(seed))
	}
	outputs := realOutputs(t, texts)
	for seed, text := range texts {
		assert.Equal(t, outputs[seed], output(t, text), "seed %d:\n%s", seed, strings.TrimPrefix(text, generatorPrelude))
	}
}

// These are left open by Lua 5.1, and fixed here so that games repeat.
func TestWhatIsRepeatable(t *testing.T) {
	for text, printed := range map[string]string{
		"local t = { 'x', z = 1, a = 2 } t.m = 3 t.z = nil t.z = 4 for k in pairs(t) do print(k) end": "1\na\nm\nz\n",
		"print({}, print, 0 / 0, -(0 / 0))": "table\tfunction\tnan\tnan\n",
		"print(next(math), (next(string)))": "huge\tbyte\n",
		"print(#{ 1, nil, 3, nil })":        "3\n",

		"local t = { 'bb', 'a', 'ab', 'c', 'aa' } table.sort(t, function(a, b) return #a < #b end) print(unpack(t))": "a\tc\tbb\tab\taa\n",
	} {
		assert.Equal(t, printed, output(t, text))
	}
}

// dispatch relies on this, and the compiler does not always keep to it.
func TestOpenListsOfValuesComeInPairs(t *testing.T) {
	leaves := func(i instruction) bool {
		return i.op() == lua.OP_TAILCALL || i.op() == lua.OP_CALL && i.c() == 0 || i.op() == lua.OP_VARARG && i.b() == 0
	}
	takes := func(i instruction) bool {
		return slices.Contains([]int{lua.OP_CALL, lua.OP_TAILCALL, lua.OP_RETURN, lua.OP_SETLIST}, i.op()) && i.b() == 0
	}
	for seed := range uint64(*programs) {
		chunk, err := Compile("case", generate(seed))
		require.NoError(t, err)
		for pending := []*lua.FunctionProto{chunk.proto}; len(pending) > 0; pending = pending[1:] {
			p := pending[0]
			pending = append(pending, p.FunctionPrototypes...)
			for pc := 1; pc < len(p.Code); pc++ {
				if leaves(instruction(p.Code[pc-1])) != takes(instruction(p.Code[pc])) {
					t.Fatalf("seed %d, line %d: an open list is left or taken alone", seed, p.DbgSourcePositions[pc])
				}
			}
		}
	}
}
