// Package sandbox runs Lua 5.1 on gopher-lua: correctly, within limits, and the same way every time.
//
// Source is parsed, rewritten around the faults of gopher-lua's compiler (rewrite.go), and compiled (bytecode.go). One loop
// counts the steps (dispatch.go, budget.go), performs the instructions that are common or need a check or a correction, and
// leaves the others to gopher-lua. The standard library is the package's own. The package knows nothing of games.
package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"unique"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Limits on source text. They keep compiling quick and its memory small.
const (
	maxSource    = 1 << 20
	maxNesting   = 400
	maxFunctions = 5000
	maxLocals    = 200
	maxUpvalues  = 255
	maxNames     = 1000 // globals and methods in one function
	maxListItems = 25000
	maxCode      = 1<<17 - 1 // the longest jump
)

// Chunk is a compiled file. It never changes, so VMs and goroutines may share it.
type Chunk struct {
	Globals     []GlobalUse
	Calls       []CallUse
	Comparisons []Comparison

	texts      []unique.Handle[lua.LValue]
	name, text string
	proto      *lua.FunctionProto
	sites      []site
	usesArg    bool     // Lua 5.0's table of extra arguments
	localNames []string // for hints
}

// GlobalUse is one read or write of a global variable.
type GlobalUse struct {
	Name  string
	Line  int
	Write bool
	// Tested says that the line asks whether it is there, as in `debug and ...` or type(jit).
	Tested bool
}

// CallUse is one method call. Args has an entry for each argument: its text if it is a string literal, or else "".
type CallUse struct {
	Method string
	Line   int
	Args   []string
}

// Comparison is one == or ~= between a field and a string literal.
type Comparison struct {
	Field, Text string
	Line        int
}

// Tree parses the chunk again, for a reader that wants more than its lists.
func (c *Chunk) Tree() []ast.Stmt {
	tree, _ := parse.Parse(strings.NewReader(c.text), c.name) // it has been parsed before
	return tree
}

// Compile compiles text. Messages call it name. The error is always an *Error.
func Compile(name, text string) (*Chunk, error) {
	if err := usable(); err != nil {
		return nil, err
	}
	c := &Chunk{name: name, text: strings.TrimPrefix(text, "\uFEFF"), sites: []site{{line: 1}}}
	if err := Catch(c.compile); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Chunk) compile() {
	if len(c.text) > maxSource {
		c.refuse(1, "the file is larger than %d MiB; split it up", maxSource>>20)
	}
	tree, err := parse.Parse(strings.NewReader(c.text), c.name)
	if err != nil && strings.Contains(c.text, noBreakSpace) { // text from a web page has them, and nobody can see them
		c.text = strings.ReplaceAll(c.text, noBreakSpace, " ")
		tree, err = parse.Parse(strings.NewReader(c.text), c.name)
	}
	if err != nil {
		line, message := c.explainSyntax(err)
		c.refuse(line, "%s", message)
	}
	c.proto, err = lua.Compile(rewrite(c, tree), c.name)
	if problem, ok := errors.AsType[*lua.CompileError](err); ok {
		message := problem.Message
		if strings.Contains(message, "too many local") {
			message = tooManyLocals
		}
		c.refuse(c.site(problem.Line).line, "%s", message)
	}
	c.patch(c.proto)
}

const noBreakSpace = "\u00a0"

const (
	tooManyLocals = "too many local variables or arguments in one function; move some into a table"
	tooLong       = "this function or file is too long; split it up"
)

func (c *Chunk) refuse(line int, format string, args ...any) {
	panic(&Error{File: c.name, Line: line, Source: c.sourceLine(line), Message: fmt.Sprintf(format, args...)})
}

// sourceLine returns a line's text, counting lines as Lua does.
func (c *Chunk) sourceLine(line int) string {
	rest := c.text
	for ; ; line-- {
		end := strings.IndexAny(rest, "\r\n")
		switch {
		case line == 1 && end >= 0:
			return shorten(strings.TrimSpace(rest[:end]), maxShownSource)
		case line == 1:
			return shorten(strings.TrimSpace(rest), maxShownSource)
		case end < 0:
			return ""
		case strings.HasPrefix(rest[end:], "\r\n"), strings.HasPrefix(rest[end:], "\n\r"):
			end++
		}
		rest = rest[end+1:]
	}
}
