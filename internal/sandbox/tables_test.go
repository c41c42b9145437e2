package sandbox

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

// Keys move between a table's array and its hash part. However they do, it must hold what a Go map holds.
func TestTablesAgreeWithAMap(t *testing.T) {
	vm := mustNew(Options{})
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		subject, model := vm.l.CreateTable(0, 0), map[lua.LValue]lua.LValue{}
		for step := range 200 {
			key := []lua.LValue{
				Integer(size(subject) + 1), Integer(size(subject)), Integer(random.IntN(12)), Integer(250 + random.IntN(20)),
				lua.LString(rune('a' + random.IntN(30))),
			}[random.IntN(5)]
			if random.IntN(3) == 0 {
				vm.checkedSet(subject, key, lua.LNil)
				delete(model, key)
			} else {
				vm.checkedSet(subject, key, Integer(step))
				model[key] = Integer(step)
			}
			require.Nil(t, model[Integer(size(subject)+1)], "seed %d: the length is not a border", seed)
		}
		for key, value := vm.following(subject, lua.LNil); !isNil(key); key, value = vm.following(subject, key) {
			require.Equal(t, model[key], value, "seed %d", seed)
			require.Equal(t, value, vm.rawGet(subject, key), "seed %d", seed)
			delete(model, key)
			if random.IntN(2) == 0 { // clearing during a traversal is allowed
				vm.checkedSet(subject, key, lua.LNil)
			}
		}
		require.Empty(t, model, "seed %d", seed)
	}
}

func TestARecordBehavesAsAnyTable(t *testing.T) {
	vm := mustNew(Options{})
	things := []lua.LValue{&lua.LUserData{Value: 1}, &lua.LUserData{Value: 2}, vm.tableOf(entry{"a", lua.LTrue}), lua.LString("")}
	contents := func(subject *lua.LTable) (all []lua.LValue) {
		for key, value := range Pairs(subject) {
			all = append(all, key, value, vm.rawGet(subject, key))
		}
		for key, value := vm.following(subject, lua.LNil); !isNil(key); key, value = vm.following(subject, key) {
			all = append(all, key, value)
		}
		return append(all, lua.LBool(HasFields(subject)), Field(subject, "a"))
	}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		record, spread := newTable(0, random.IntN(12)), newTable(0, 0)
		inside(spread).spread()
		for step := range 40 {
			key, value := lua.LValue(lua.LString(rune('a'+random.IntN(20)))), Integer(step)
			if random.IntN(3) == 0 {
				key = things[random.IntN(len(things))]
			}
			switch random.IntN(40) {
			case 0:
				key = Integer(300)
			case 4:
				key = Integer(size(record) + 3)
			case 1:
				value = lua.LNil
			case 2, 3:
				key = Integer(size(record) + 1)
			}
			vm.checkedSet(record, key, value)
			vm.checkedSet(spread, key, value)
			require.Equal(t, contents(spread), contents(record), "seed %d", seed)
		}
	}
}

func TestSparseKeysTakeLittleRoom(t *testing.T) {
	for name, c := range map[string]struct {
		keys int
		key  func(i int) int
	}{
		"powers of two":    {30, func(i int) int { return 1 << i }},
		"squares":          {3000, func(i int) int { return (i + 1) * (i + 1) }},
		"every 200th":      {30_000, func(i int) int { return 200 * (i + 1) }},
		"a list, and then": {5017, func(i int) int { return min(i+1, 5000) << max(i-4999, 0) }},
	} {
		vm := mustNew(Options{})
		subject := vm.l.CreateTable(0, 0)
		for i := range c.keys {
			vm.checkedSet(subject, Integer(c.key(i)), Integer(i))
		}
		seen := 0
		for key, value := range Pairs(subject) {
			require.Equal(t, []lua.LValue{Integer(c.key(seen)), Integer(seen)}, []lua.LValue{key, value}, name)
			seen++
		}
		require.Equal(t, c.keys, seen, name)
		require.LessOrEqual(t, len(inside(subject).array), smallList+2*thinnest*c.keys, name)
	}
}
