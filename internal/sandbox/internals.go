package sandbox

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime/debug"
	"sync"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// This file is the one way into gopher-lua's private fields. The public API cannot say which
// instruction is running, nor unwind the stack without detaching live upvalues. The types below mirror the library's,
// and are compared with them field by field before the first VM is made.

type state struct {
	G            *lua.Global
	Parent       *lua.LState
	Env          *lua.LTable
	Panic        func(*lua.LState)
	Dead         bool
	Options      lua.Options
	stop         int32 //nolint:unused // keeps the layout
	reg          *registers
	stack        struct{ kind, frames unsafe.Pointer } // an interface that holds a *frames
	alloc        unsafe.Pointer                        //nolint:unused // keeps the layout
	currentFrame *frame
	wrapped      bool //nolint:unused // keeps the layout
	uvcache      *lua.Upvalue
	hasErrorFunc bool // when set, raising an error leaves upvalues open
	mainLoop     func(l *lua.LState, base *frame)
}

// handlers has gopher-lua's own way to perform each instruction. One gives 1 when the frame base has returned.
//
//go:linkname handlers github.com/yuin/gopher-lua.jumpTable
var handlers [lua.OP_NOP + 1]func(l *lua.LState, inst instruction, base *frame) int

type registers struct {
	array []lua.LValue
	top   int
}

type frames struct {
	array []frame
	sp    int
}

type frame struct {
	Idx                                                    int
	Fn                                                     *lua.LFunction
	Parent                                                 *frame
	Pc, Base, LocalBase, ReturnBase, NArgs, NRet, TailCall int
}

type upvalue struct {
	next  *lua.Upvalue
	reg   *registers //nolint:unused // keeps the layout
	index int
}

type table struct {
	Metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue // of dict and strdict, in the order of insertion; some may be gone. But see isRecord.
	k2i       map[lua.LValue]int
}

func stateOf(l *lua.LState) *state      { return (*state)(unsafe.Pointer(l)) }
func upvalueOf(u *lua.Upvalue) *upvalue { return (*upvalue)(unsafe.Pointer(u)) }
func inside(t *lua.LTable) *table       { return (*table)(unsafe.Pointer(t)) }
func (s *state) frames() *frames        { return (*frames)(s.stack.frames) }

func routineOf(p *lua.FunctionProto) *routine { return (*routine)(unsafe.Pointer(p)) }

// words is how Go keeps a value in an interface.
type words struct{ kind, data unsafe.Pointer }

func wordsOf(v *lua.LValue) *words { return (*words)(unsafe.Pointer(v)) }

// identical reports whether two values are copies of one. It is far quicker than ==, which may also hold of others.
func identical(a, b lua.LValue) bool { return *wordsOf(&a) == *wordsOf(&b) }

// numberAt is the number at n, which must never change, without allocating a copy.
func numberAt(n *float64) lua.LValue {
	var v lua.LValue = lua.LNumber(0)
	wordsOf(&v).data = unsafe.Pointer(n)
	return v
}

const (
	luaModule  = "github.com/yuin/gopher-lua"
	luaVersion = "v1.1.2"
)

// usable is an error unless the gopher-lua that is linked in is the one that the mirrors and the rewrite were written for.
var usable = sync.OnceValue(func() error {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(checkVersion(info), checkLayout())
})

func checkVersion(info *debug.BuildInfo) error {
	for _, dep := range cmp.Or(info, &debug.BuildInfo{}).Deps {
		if version := cmp.Or(dep.Replace, dep).Version; dep.Path == luaModule && version != luaVersion {
			return wrongLua("this program has " + version)
		}
	}
	return nil
}

func wrongLua(how string) error {
	return fmt.Errorf("the Lua sandbox needs gopher-lua %s, and %s; add to its go.mod: replace %s => %[3]s %[1]s", luaVersion, how, luaModule)
}

// checkLayout is for a build that does not say what it was made from.
func checkLayout() (err error) {
	defer func() {
		if recover() != nil { // reflect met a field that is gone
			err = wrongLua("this program has another")
		}
	}()
	if handlers[lua.OP_NOP] == nil {
		return wrongLua("this program has another")
	}
	l := reflect.ValueOf(lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 1, RegistrySize: 128})).Elem()
	for mirror, original := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[state]():     l.Type(),
		reflect.TypeFor[registers](): l.FieldByName("reg").Type().Elem(),
		reflect.TypeFor[frames]():    l.FieldByName("stack").Elem().Type().Elem(),
		reflect.TypeFor[frame]():     l.FieldByName("currentFrame").Type().Elem(),
		reflect.TypeFor[upvalue]():   reflect.TypeFor[lua.Upvalue](),
		reflect.TypeFor[table]():     reflect.TypeFor[lua.LTable](),
	} {
		err = cmp.Or(err, compareLayout(mirror, original))
	}
	return err
}

func compareLayout(mirror, original reflect.Type) error {
	for ours := range mirror.Fields() {
		theirs, found := original.FieldByName(ours.Name)
		if !found || theirs.Offset != ours.Offset || theirs.Type.Size() != ours.Type.Size() {
			return wrongLua(fmt.Sprintf("this program has one in which %s.%s differs", original, ours.Name))
		}
	}
	return nil
}
