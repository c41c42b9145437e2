package kernel

import "slices"

// Kind says what a Value holds.
type Kind uint8

// The kinds of value that stats and variables can hold.
const (
	KindNil Kind = iota
	KindBool
	KindInt
	KindText
	KindUnit
	KindPlace
	KindList
)

func (k Kind) String() string {
	return [...]string{"nothing", "true or false", "a whole number", "text", "a unit", "a place", "a list"}[k]
}

// MaxInt bounds every number in a game, so that sums of two cannot overflow.
const MaxInt = 1_000_000_000

// Value is an immutable stat or variable. The zero Value is nil.
type Value struct {
	kind Kind
	n    int32
	ref  *payload
}

type payload struct {
	text string
	list []Value
	memo any
}

// Bool makes a truth value.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, n: 1}
	}
	return Value{kind: KindBool}
}

// Int makes a number, which must be within MaxInt.
func Int(n int) Value { return Value{kind: KindInt, n: int32(n)} }

// Text makes a string value.
func Text(s string) Value {
	var hash int32 // tells most texts apart without a look at them
	for i := range len(s) {
		hash = 31*hash + int32(s[i])
	}
	return Value{kind: KindText, n: hash, ref: &payload{text: s}}
}

// List makes a flat list, and keeps items.
func List(items []Value) Value { return Value{kind: KindList, ref: &payload{list: items}} }

// Texts makes a value of each word.
func Texts(words ...string) []Value { return mapped(words, Text) }

// Value wraps the unit; NoUnit gives nil.
func (u Unit) Value() Value {
	if u == NoUnit {
		return Value{}
	}
	return Value{kind: KindUnit, n: int32(u)}
}

// PlaceValue wraps a place; Nowhere gives nil.
func PlaceValue(p Place) Value {
	if p == Nowhere {
		return Value{}
	}
	return Value{kind: KindPlace, n: int32(p)}
}

// Kind says what v holds.
func (v Value) Kind() Kind { return v.kind }

// IsNil reports whether v holds nothing.
func (v Value) IsNil() bool { return v.kind == KindNil }

// Int is the number in v, or 0.
func (v Value) Int() int {
	if v.kind != KindInt {
		return 0
	}
	return int(v.n)
}

// Text is the string in v, or "".
func (v Value) Text() string {
	if v.ref == nil {
		return ""
	}
	return v.ref.text
}

// List is the items of v, which the caller must not change.
func (v Value) List() []Value {
	if v.ref == nil {
		return nil
	}
	return v.ref.list
}

// Unit is the unit in v, or NoUnit.
func (v Value) Unit() Unit {
	if v.kind != KindUnit {
		return NoUnit
	}
	return Unit(v.n)
}

// Place is the place in v, or Nowhere.
func (v Value) Place() Place {
	if v.kind != KindPlace {
		return Nowhere
	}
	return Place(v.n)
}

// IsSet reports whether v is anything but nil, false, 0 or an empty list.
func (v Value) IsSet() bool {
	switch v.kind {
	case KindNil, KindBool, KindInt:
		return v.n != 0
	case KindList:
		return len(v.ref.list) > 0
	default:
		return true
	}
}

// Memo is a slot in which a binding can keep its own form of a text or list.
func (v Value) Memo() *any { return &v.ref.memo }

// Equal compares by content.
func (v Value) Equal(w Value) bool {
	if v.kind != w.kind || v.n != w.n {
		return false
	}
	if v.ref == w.ref {
		return true
	}
	if v.kind == KindText {
		return v.ref.text == w.ref.text
	}
	return slices.EqualFunc(v.ref.list, w.ref.list, Value.Equal)
}
