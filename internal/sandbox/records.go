package sandbox

import lua "github.com/yuin/gopher-lua"

// Most tables with named fields are small and short-lived, such as the argument of game:units, and a Go map is far
// more than they need. So a table starts as a record: it has no maps, and its keys hold each name and then its value.
// It is spread into maps when it outgrows that, loses a field, takes a key that is neither text nor a thing, or becomes a metatable.
//
// gopher-lua's own methods cannot see a record's fields. The host reads a script's table with Field and Pairs.

func (t *table) isRecord() bool { return t.strdict == nil && t.dict == nil }

// field gives Go's nil for a name that the table does not have.
func (t *table) field(name string) lua.LValue {
	if !t.isRecord() {
		return t.strdict[name]
	}
	if i := t.findField(name); i >= 0 {
		return t.keys[i+1]
	}
	return nil
}

func (t *table) findField(name string) int {
	for i := 0; i < len(t.keys); i += 2 {
		if key, isText := t.keys[i].(lua.LString); isText && string(key) == name {
			return i
		}
	}
	return -1
}

// isThing reports whether a key equals only itself, as a handle or a table does.
func isThing(key lua.LValue) bool {
	switch key.(type) {
	case *lua.LUserData, *lua.LTable:
		return true
	}
	return false
}

// find gives the place of any key in a record, or -1.
func (t *table) find(key lua.LValue) int {
	if name, isText := key.(lua.LString); isText {
		return t.findField(string(name))
	}
	for i := 0; i < len(t.keys); i += 2 {
		if identical(t.keys[i], key) {
			return i
		}
	}
	return -1
}

// hasOddKeys reports whether the table has had a key that is neither text nor in its list.
func (t *table) hasOddKeys() bool {
	for i := 0; t.isRecord() && i < len(t.keys); i += 2 {
		if isThing(t.keys[i]) {
			return true
		}
	}
	return t.dict != nil
}

// setInRecord stores a value under text or a thing, and reports whether the table could stay a record.
func (vm *VM) setInRecord(t *table, key, value lua.LValue) bool {
	switch i := t.find(key); {
	case isNil(value):
		return i < 0
	case i >= 0:
		t.keys[i+1] = value
	case len(t.keys) == 2*fewKeys:
		return false
	default:
		if len(t.keys) == 0 {
			vm.Charge(hashSteps)
		}
		if t.keys == nil {
			t.keys = make([]lua.LValue, 0, 2*firstRoom)
		}
		t.keys = append(t.keys, key, value)
		vm.Charge(keySteps)
	}
	return true
}

// spread makes the table no longer a record.
func (t *table) spread() {
	if !t.isRecord() {
		return
	}
	fields := len(t.keys) / 2
	t.strdict = make(map[string]lua.LValue, fields)
	for i := range fields {
		key, value := t.keys[2*i], t.keys[2*i+1]
		if name, isText := key.(lua.LString); isText {
			t.strdict[string(name)] = value
		} else if t.dict != nil {
			t.dict[key] = value
		} else {
			t.dict = map[lua.LValue]lua.LValue{key: value}
		}
		t.keys[i] = key
	}
	clear(t.keys[fields:])
	t.keys = t.keys[:fields]
}

// newTable makes a table with room for so many items, or else fields. A small one takes one allocation.
func newTable(items, fields int) *lua.LTable {
	if fields > 0 && items == 0 {
		t, room := tableWithRoom(2 * min(fields, fewKeys))
		inside(t).keys = room
		return t
	}
	t, room := tableWithRoom(items)
	inside(t).array = room
	return t
}

func tableWithRoom(n int) (*lua.LTable, []lua.LValue) {
	switch {
	case n <= 2:
		return tableWith(func(room *[2]lua.LValue) []lua.LValue { return room[:0] })
	case n <= 4:
		return tableWith(func(room *[4]lua.LValue) []lua.LValue { return room[:0] })
	case n <= 8:
		return tableWith(func(room *[8]lua.LValue) []lua.LValue { return room[:0] })
	case n <= 16:
		return tableWith(func(room *[16]lua.LValue) []lua.LValue { return room[:0] })
	}
	return &lua.LTable{Metatable: lua.LNil}, make([]lua.LValue, 0, n)
}

func tableWith[Room any](slice func(*Room) []lua.LValue) (*lua.LTable, []lua.LValue) {
	both := &struct {
		table lua.LTable
		room  Room
	}{}
	both.table.Metatable = lua.LNil
	return &both.table, slice(&both.room)
}
