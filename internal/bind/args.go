package bind

import (
	"fmt"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/sandbox"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

// failf stops the running Lua with an error that the sandbox gives a file and a line.
func failf(format string, values ...any) {
	panic(&kernel.Fault{Message: fmt.Sprintf(format, values...)})
}

// args reads the arguments of a Go function that Lua called.
type args struct {
	vm *sandbox.VM
	// name is the function's, for messages.
	name string
	// skip is 1 for a method, whose arguments are counted after its object.
	skip int
}

func (p *Program) function(run func(args) int, name string) *lua.LFunction {
	return p.vm.State().NewFunction(func(*lua.LState) int { return run(args{vm: p.vm, name: name}) })
}

func (p *Program) table() *lua.LTable { return p.vm.State().CreateTable(0, 0) }

func (a args) count() int { return a.vm.ArgCount() - a.skip }

func (a args) any(n int) lua.LValue { return a.vm.Arg(n + a.skip) }

func (a args) given(n int) bool { return !a.at(n).absent() }

// at is argument n, ready to be read as one kind of thing or to be complained of.
func (a args) at(n int) operand { return operand{a.any(n), a.name, "", n} }

func (a args) text(n int) string { return a.at(n).text() }

func (a args) give(values ...lua.LValue) int {
	for _, v := range values {
		a.vm.Push(v)
	}
	return len(values)
}

// operand is a Lua value with where it came from: argument n of a function, or a key of a table there.
type operand struct {
	lua.LValue
	function, key string
	n             int
}

func (o operand) absent() bool {
	_, isNil := o.LValue.(*lua.LNilType)
	return isNil
}

func (o operand) wrong(wanted string) {
	where := o.key
	if where == "" {
		where = fmt.Sprintf("argument %d", o.n)
	}
	failf("%s: %s must be %s, not %s", o.function, where, wanted, describe(o.LValue))
}

// describe names a value for a message.
func describe(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return fmt.Sprintf("the text %.40q", string(v))
	case lua.LNumber:
		if math.IsNaN(float64(v)) {
			return "NaN (as from 0/0)"
		}
		return fmt.Sprintf("%.14g", float64(v))
	case *lua.LUserData:
		if h, ok := v.Value.(handle); ok {
			return h.kind()
		}
	case lua.LBool, *lua.LNilType:
		return v.String()
	}
	return "a " + v.Type().String()
}

func (o operand) text() string {
	s, ok := o.LValue.(lua.LString)
	if !ok {
		o.wrong("text in quotes")
	}
	return string(s)
}

func (o operand) textOr(otherwise string) string {
	if o.absent() {
		return otherwise
	}
	return o.text()
}

// texts reads one text or a list of them.
func (o operand) texts() []string {
	var texts []string
	for _, item := range o.items() {
		texts = append(texts, item.text())
	}
	return texts
}

// choice reads one of the words, and gives its index.
func (o operand) choice(words []string) int {
	i := slices.Index(words, o.text())
	if i < 0 {
		failf("%s: %s cannot be %q%s", o.function, o.key, o.text(), suggest.HintOrList(o.text(), words))
	}
	return i
}

func (o operand) choiceOr(words []string, otherwise int) int {
	if o.absent() {
		return otherwise
	}
	return o.choice(words)
}

func wholeNumber(v lua.LValue) (int, bool) {
	n, ok := v.(lua.LNumber)
	if !ok || !(n >= -kernel.MaxInt && n <= kernel.MaxInt) || lua.LNumber(int(n)) != n {
		return 0, false
	}
	return int(n), true
}

const wholeNumberWanted = "a whole number within a billion (math.floor rounds down)"

func (o operand) integer() int {
	n, ok := wholeNumber(o.LValue)
	if !ok {
		o.wrong(wholeNumberWanted)
	}
	return n
}

func (o operand) integerOr(otherwise int) int {
	if o.absent() {
		return otherwise
	}
	return o.integer()
}

// count is an integer that is not negative.
func (o operand) count() int {
	if o.integer() < 0 {
		o.wrong("0 or more")
	}
	return o.integer()
}

func (o operand) flag() bool {
	if _, ok := o.LValue.(lua.LBool); !ok && !o.absent() {
		o.wrong("true or false")
	}
	return o.LValue == lua.LTrue
}

func (o operand) callable() *lua.LFunction {
	fn, ok := o.LValue.(*lua.LFunction)
	if !ok {
		o.wrong("a function")
	}
	return fn
}

func (o operand) table() *lua.LTable {
	t, ok := o.LValue.(*lua.LTable)
	if !ok {
		o.wrong("a table in { }")
	}
	return t
}

// with is another value from the same source.
func (o operand) with(v lua.LValue) operand {
	o.LValue = v
	return o
}

// items reads a list. Nil is an empty one, and anything else but a table a list of one.
func (o operand) items() []operand {
	t, ok := o.LValue.(*lua.LTable)
	switch {
	case o.absent():
		return nil
	case !ok:
		return []operand{o}
	}
	items := make([]operand, t.Len())
	for i := range items {
		items[i] = o.with(t.RawGetInt(i + 1))
	}
	return items
}

// each visits a table's fields in the order of pairs. Their keys must be text.
func (o operand) each(visit func(field operand)) {
	if o.absent() {
		return
	}
	t := o.table()
	for key, value := range sandbox.Pairs(t) {
		name, ok := key.(lua.LString)
		if !ok {
			o.wrong("a table of name = value")
		}
		visit(operand{value, o.function, string(name), o.n})
	}
}

// spec reads a table of options, which may be absent, and refuses any key that is not known.
func (o operand) spec(known ...string) spec {
	o.each(func(field operand) {
		if !slices.Contains(known, field.key) {
			failf("%s: unknown key %q%s", o.function, field.key, suggest.HintOrList(field.key, known))
		}
	})
	return spec{o}
}

type spec struct{ operand }

func (s spec) get(key string) operand {
	field := operand{lua.LNil, s.function, key, s.n}
	if t, ok := s.LValue.(*lua.LTable); ok {
		field.LValue = sandbox.Field(t, key)
	}
	return field
}

func keysOf(t *lua.LTable) []string {
	var keys []string
	for key := range sandbox.Pairs(t) {
		keys = append(keys, key.String())
	}
	return keys
}

func sortedKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

func integer(n int) lua.LValue { return sandbox.Integer(n) }

func boolean(b bool) lua.LValue { return lua.LBool(b) }

// textOrNil gives nil for "".
func textOrNil(s string) lua.LValue {
	if s == "" {
		return lua.LNil
	}
	return lua.LString(s)
}

// listOf makes a Lua list.
func listOf[T any](p *Program, items []T, convert func(T) lua.LValue) *lua.LTable {
	p.vm.Charge(len(items))
	list, values := sandbox.MakeList(len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return list
}
