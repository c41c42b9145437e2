package sandbox

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every positive whole key in a table's array, so that t[50000000] = 1 takes 800 MB. Here a key far
// past the end goes into the hash part instead, and moves to the array when the list reaches it.
const (
	nearItems = 256  // keys up to here, or to twice the list's length, are not far
	smallList = 4096 // items; a longer list must be worth its room
	thinnest  = 32   // one item in so many is
	firstRoom = 4    // gopher-lua would make room for 32
	fewKeys   = 16   // up to here, keys are found by looking through them
	longKey   = 256  // bytes; hashing a longer one is charged for
	hashSteps = 12   // for starting the hash part
	keySteps  = 4    // for a new key in the hash part
)

// wholeKey returns key as a list index, if it is one.
func wholeKey(key lua.LValue) (int, bool) {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n <= maxInteger && lua.LNumber(int(n)) == n {
		return int(n), true
	}
	return 0, false
}

// size is the length operator.
func size(t *lua.LTable) int {
	items := inside(t).array
	n := len(items)
	for n > 0 && isNil(items[n-1]) {
		n--
	}
	return n
}

func (t *table) trim() {
	for n := len(t.array); n > 0 && isNil(t.array[n-1]); n-- {
		t.array = t.array[:n-1]
	}
}

func (vm *VM) rawGet(t *lua.LTable, key lua.LValue) lua.LValue {
	in := inside(t)
	var v lua.LValue
	if name, ok := key.(lua.LString); ok {
		vm.chargeKey(name)
		v = in.field(string(name))
	} else if i, ok := wholeKey(key); ok && i <= len(in.array) {
		return in.array[i-1]
	} else if in.dict != nil {
		v = in.dict[key]
	} else if in.isRecord() {
		if i := in.find(key); i >= 0 {
			return in.keys[i+1]
		}
	}
	if v == nil {
		return lua.LNil
	}
	return v
}

// chargeKey pays for hashing a long key.
func (vm *VM) chargeKey(name lua.LString) {
	if len(name) > longKey {
		vm.chargeBytes(len(name) / 8)
	}
}

func (vm *VM) item(t *lua.LTable, i int) lua.LValue {
	if items := inside(t).array; i >= 1 && i <= len(items) {
		return items[i-1]
	}
	return vm.rawGet(t, Integer(i))
}

// checkedSet is a raw store, unless the table is frozen.
func (vm *VM) checkedSet(t *lua.LTable, key, value lua.LValue) {
	if t != vm.lastWritten && vm.frozenTables[t] {
		vm.refuseStore(key)
	}
	vm.lastWritten = t
	if i, ok := wholeKey(key); ok {
		vm.setItem(t, i, value)
		return
	}
	switch k := key.(type) {
	case lua.LString:
		vm.chargeKey(k)
		in := inside(t)
		if in.isRecord() && vm.setInRecord(in, key, value) {
			return
		}
		if in.spread(); isNil(value) {
			delete(in.strdict, string(k))
			return
		}
		if in.strdict == nil {
			in.strdict = map[string]lua.LValue{}
		}
		before := len(in.strdict)
		if in.strdict[string(k)] = value; len(in.strdict) > before {
			vm.addKey(in, key)
		}
		return
	case *lua.LNilType:
		panic(vm.errorf("table index is nil"))
	case lua.LNumber:
		if math.IsNaN(float64(k)) {
			panic(vm.errorf("table index is NaN"))
		}
	}
	if in := inside(t); !in.isRecord() || !isThing(key) || !vm.setInRecord(in, key, value) {
		vm.setHashed(in, key, value)
	}
}

func (vm *VM) setHashed(t *table, key, value lua.LValue) {
	if len(t.keys) > 0 && (!isNil(value) || isThing(key)) {
		t.spread()
	}
	if isNil(value) {
		delete(t.dict, key)
		return
	}
	if t.dict == nil {
		t.dict = map[lua.LValue]lua.LValue{}
	}
	before := len(t.dict)
	if t.dict[key] = value; len(t.dict) > before {
		vm.addKey(t, key)
	}
}

// setItem stores t[i]. The caller has checked that t is not frozen.
func (vm *VM) setItem(t *lua.LTable, i int, value lua.LValue) {
	in := inside(t)
	n := len(in.array)
	switch {
	case i >= 1 && i <= n:
		if in.array[i-1] = value; i == n {
			in.trim()
		}
	case i < 1 || isNil(value) || i > n+1 && (in.hasOddKeys() || i > max(nearItems, 2*n) || vm.tooThin(in, i)):
		vm.setHashed(in, Integer(i), value)
	default:
		if i > maxItems {
			panic(vm.newError(fmt.Sprintf("a list would have more than %d items; does it grow without end?", maxItems), ErrLimit))
		}
		if in.array == nil {
			in.array = make([]lua.LValue, 0, max(firstRoom, i))
		}
		vm.Charge((i - n) / 2)
		for range i - n - 1 {
			in.array = append(in.array, lua.LNil)
		}
		if in.array = append(in.array, value); in.dict != nil {
			vm.gather(in)
		}
	}
}

// tooThin reports whether a list that reached past a gap to i would be mostly gaps, as one with powers of two for keys is.
// It counts only when the list passes a power of two.
func (vm *VM) tooThin(t *table, i int) bool {
	if i <= smallList || bits.Len(uint(i)) == bits.Len(uint(len(t.array))) {
		return i > maxItems
	}
	vm.Charge(len(t.array) / itemsPerStep)
	items := 0
	for _, item := range t.array {
		if !isNil(item) {
			items++
		}
	}
	return items*thinnest < i
}

// gather moves the items that now continue the list out of the hash part.
func (vm *VM) gather(t *table) {
	for key := Integer(len(t.array)); ; {
		if place, ok := t.placeOf(key); ok {
			t.keys[place] = lua.LNil
			delete(t.k2i, key)
			delete(t.dict, key)
		}
		key = Integer(len(t.array) + 1)
		value := t.dict[key]
		if value == nil {
			return
		}
		t.array = append(t.array, value)
		vm.Charge(1)
	}
}

func (t *table) hashed(key lua.LValue) lua.LValue {
	if name, ok := key.(lua.LString); ok {
		return t.strdict[string(name)]
	}
	return t.dict[key]
}

// addKey gives a new key of the hash part its place in the order of pairs.
func (vm *VM) addKey(t *table, key lua.LValue) {
	live := len(t.strdict) + len(t.dict)
	steps := keySteps
	if t.keys == nil {
		steps += hashSteps
		t.keys = make([]lua.LValue, 0, firstRoom)
	} else if len(t.keys) >= live { // some keys are gone, and this may be one of them
		if place, ok := t.placeOf(key); ok {
			t.keys[place] = lua.LNil
		}
		if len(t.keys) > 2*live+firstRoom {
			t.dropGoneKeys()
		}
	}
	if t.k2i != nil {
		t.k2i[key] = len(t.keys)
	}
	if t.keys = append(t.keys, key); t.k2i == nil && len(t.keys) > fewKeys {
		t.k2i = make(map[lua.LValue]int, 2*fewKeys)
		for place, key := range t.keys {
			t.k2i[key] = place
		}
	}
	vm.Charge(steps)
}

// placeOf finds a key in the order of pairs. A small table has no index of its keys, which would double its cost,
// so the host must use Pairs on a script's tables, and never write a named field to one.
func (t *table) placeOf(key lua.LValue) (int, bool) {
	if t.k2i != nil {
		place, ok := t.k2i[key]
		return place, ok
	}
	if t.isRecord() {
		place := t.find(key)
		return place, place >= 0
	}
	place := slices.Index(t.keys, key)
	return place, place >= 0
}

func (t *table) dropGoneKeys() {
	kept := t.keys[:0]
	for _, key := range t.keys {
		if t.hashed(key) == nil {
			delete(t.k2i, key)
			continue
		}
		if t.k2i != nil {
			t.k2i[key] = len(kept)
		}
		kept = append(kept, key)
	}
	clear(t.keys[len(kept):])
	t.keys = kept
}

// following is Lua's next: the list in order, then the other keys in the order of their insertion.
func (vm *VM) following(t *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	in := inside(t)
	item, place, stride := 0, 0, 1
	if in.isRecord() {
		stride = 2
	}
	if i, whole := wholeKey(key); whole && i <= len(in.array) {
		item = i
	} else if !isNil(key) {
		if name, ok := key.(lua.LString); ok {
			vm.chargeKey(name)
		}
		item = len(in.array)
		if at, ok := in.placeOf(key); ok {
			place = at + stride
		} else if !whole { // a whole key may have been cleared from the end of the list
			panic(vm.errorf("invalid key to 'next'"))
		}
	}
	for ; item < len(in.array); item++ {
		if v := in.array[item]; !isNil(v) {
			return Integer(item + 1), v
		}
		vm.Charge(1)
	}
	if in.isRecord() && place < len(in.keys) {
		return in.keys[place], in.keys[place+1]
	}
	for ; place < len(in.keys); place++ {
		if v := in.hashed(in.keys[place]); v != nil {
			return in.keys[place], v
		}
		vm.Charge(1)
	}
	return lua.LNil, lua.LNil
}

// fieldNames lists the keys of a table that are text.
func fieldNames(t *lua.LTable) (names []string) {
	for key := range Pairs(t) {
		if name, ok := key.(lua.LString); ok {
			names = append(names, string(name))
		}
	}
	return names
}
