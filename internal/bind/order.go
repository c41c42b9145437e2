package bind

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
)

// orderHandle is an order that a hook is asked about, or one that an opponent may give.
type orderHandle struct {
	lua.LUserData
	view *view
	call *kernel.Call
	// unpriced is true for an opponent's order until its cost is first read.
	unpriced bool
	// legalIn is the version of its game in which an opponent's order was found legal.
	legalIn uint64
}

// order gives the handle of a hook's order, which lasts as long as the Call does.
func (v *view) order(c *kernel.Call) lua.LValue {
	if c == nil {
		return lua.LNil
	}
	h, ok := c.Host.(*orderHandle)
	if !ok {
		h = &orderHandle{view: v, call: c}
		v.p.adopt(&h.LUserData, h)
		c.Host = h
	}
	return &h.LUserData
}

// proposal gives a handle for a legal order that has not been given.
func (v *view) proposal(o kernel.Order, side int) lua.LValue {
	both := &struct {
		orderHandle
		call kernel.Call
	}{}
	both.call.Order, both.call.Side = o, side
	h := &both.orderHandle
	h.view, h.call, h.unpriced, h.legalIn = v, &both.call, true, v.g.Version()
	return v.p.adopt(&h.LUserData, h)
}

func (h *orderHandle) price() (cost int, pool string) {
	if h.unpriced && !h.call.IsAnswer() {
		h.view.g.Describe(h.call, h.call.Order)
		h.unpriced = false
	}
	return h.call.Price()
}

func (h *orderHandle) actors() lua.LValue {
	var buffer [8]kernel.Unit
	return h.view.unitList(h.call.ReadActors(buffer[:0]))
}

func (h *orderHandle) destination() lua.LValue {
	for i := range h.call.Action.Args {
		if h.call.Action.Args[i].Pick == kernel.PickPlace {
			return h.view.toLua(h.call.Read(i))
		}
	}
	return lua.LNil
}

// enemy is the first argument that picks one, or the first of its list.
func (h *orderHandle) enemy() lua.LValue {
	for i := range h.call.Action.Args {
		if !h.call.Action.Args[i].IsHostile() {
			continue
		}
		value := h.call.Read(i)
		if value.Kind() == kernel.KindList {
			value = value.List()[0]
		}
		return h.view.toLua(value)
	}
	return lua.LNil
}

// enemies gives way to a mod's argument of that name.
func (h *orderHandle) enemies() lua.LValue {
	if h.view.p.isArgument("enemies") {
		return lua.LNil
	}
	var buffer [8]kernel.Unit
	return h.view.unitList(h.call.ReadTargets(buffer[:0]))
}

// byRule gives way likewise.
func (h *orderHandle) byRule() lua.LValue {
	if h.view.p.isArgument("by_rule") {
		return lua.LNil
	}
	return boolean(h.call.ReadByRule())
}

func (p *Program) isArgument(name string) bool {
	return slices.ContainsFunc(p.rules.Actions(), func(a *kernel.Action) bool { return a.ArgIndex(name) >= 0 })
}

var orderFields = fields[*orderHandle]{
	"verb":        func(h *orderHandle) lua.LValue { return luaText(h.view.p.textValue(h.call.Action.Verb)) },
	"side":        func(h *orderHandle) lua.LValue { return h.view.p.sideID(h.call.Side) },
	"actors":      (*orderHandle).actors,
	"destination": (*orderHandle).destination,
	"enemy":       (*orderHandle).enemy,
	"enemies":     (*orderHandle).enemies,
	"parent":      func(h *orderHandle) lua.LValue { return h.view.order(h.call.ReadParent()) },
	"by_rule":     (*orderHandle).byRule,
	"cost":        func(h *orderHandle) lua.LValue { cost, _ := h.price(); return integer(cost) },
	"pool":        func(h *orderHandle) lua.LValue { _, pool := h.price(); return textOrNil(pool) },
	"lapsed":      func(h *orderHandle) lua.LValue { return boolean(h.view.g.Lapsed(h.call)) },
	"text":        func(h *orderHandle) lua.LValue { return lua.LString(h.String()) },
	"tags":        func(h *orderHandle) lua.LValue { return h.view.p.tagsOf(h.call.Action) },
	"option": func(h *orderHandle) lua.LValue {
		if !h.call.IsAnswer() {
			return lua.LNil
		}
		return h.view.toLua(h.view.g.Option(h.call.Order))
	},
}

// Field gives nil for an argument that only other verbs have, so that one hook can serve several.
func (h *orderHandle) Field(key lua.LValue, memo *any) lua.LValue {
	m, action := h.view.p.meaningAt(key, memo), h.call.Action
	name := m.name
	if i := action.ArgIndex(name); i >= 0 {
		if action.Args[i].Pick == kernel.PickFriends {
			return h.actors()
		}
		return h.view.toLua(h.call.Read(i))
	}
	if m.order != nil {
		return m.order(h)
	}
	if h.view.p.isArgument(name) {
		return lua.LNil
	}
	return noField(h, name, action.ArgNames(), sortedKeys(orderFields))
}

func (h *orderHandle) SetField(key, _ lua.LValue) {
	if name := fieldName(key); name == "cost" || name == "pool" {
		failf("an order's %s cannot be assigned; use rules.modify(%q, ...)", name, name)
	}
	readOnly(h, key)
}

func (h *orderHandle) Equals(other lua.LValue) bool {
	if o, ok := as[*orderHandle](other); ok {
		mine, theirs := h.call.ReadAll(), o.call.ReadAll()
		return mine.Equal(&theirs)
	}
	return isNamed(h, other)
}

func (h *orderHandle) String() string { return h.view.g.Format(h.call.ReadAll()) }

func (h *orderHandle) kind() string { return "an order" }

// orderList is the list of legal orders that an opponent is given. It is made on first use.
type orderList struct {
	lua.LUserData
	view    *view
	version uint64
	side    int
	orders  []kernel.Order
	listed  bool
	// real is the list as a table, once a library function has needed one.
	real *lua.LTable
}

func (l *orderList) all() []kernel.Order {
	if !l.listed {
		if l.view.g.Version() != l.version {
			failf("this list of orders is from an earlier position; use the one that the opponent is given each time")
		}
		l.orders = l.view.g.List(l.orders[:0], kernel.AllOrders)
		l.view.payForList(len(l.orders))
		l.listed = true
	}
	return l.orders
}

func (l *orderList) Len() int {
	if l.real != nil {
		return l.real.Len()
	}
	return len(l.all())
}

// Table lets table.sort and its like work on the list.
func (l *orderList) Table() *lua.LTable {
	if l.real == nil {
		l.real = listOf(l.view.p, l.all(), func(o kernel.Order) lua.LValue { return l.view.proposal(o, l.side) })
	}
	return l.real
}

func (l *orderList) Field(key lua.LValue, _ *any) lua.LValue {
	n, ok := wholeNumber(key)
	switch {
	case !ok:
		failf("the list of orders takes a whole number from 1 to #orders, not %s", describe(key))
	case l.real != nil:
		return l.real.RawGetInt(n)
	case n < 1 || n > len(l.all()):
		return lua.LNil
	}
	return l.view.proposal(l.orders[n-1], l.side)
}

func (l *orderList) SetField(key, value lua.LValue) {
	if n, ok := wholeNumber(key); !ok || n < 1 || n > l.Len()+1 {
		failf("the list of orders has no place %s", describe(key))
	}
	l.Table().RawSet(key, value)
}

func (l *orderList) Equals(other lua.LValue) bool { return handleOf(other) == l }

func (l *orderList) String() string { return fmt.Sprintf("%d orders", l.Len()) }

func (l *orderList) kind() string { return "the whole list of orders" }

// eventHandle is what the engine tells a handler, or a modifier of damage.
type eventHandle struct {
	lua.LUserData
	view  *view
	event *kernel.Event
}

var eventFields = fields[*eventHandle]{
	"name":   func(h *eventHandle) lua.LValue { return lua.LString(h.event.Name) },
	"unit":   func(h *eventHandle) lua.LValue { return h.view.unit(h.event.Unit) },
	"by":     func(h *eventHandle) lua.LValue { return h.view.unit(h.event.By) },
	"side":   func(h *eventHandle) lua.LValue { return h.view.p.sideID(h.event.Side) },
	"from":   func(h *eventHandle) lua.LValue { return h.view.place(h.event.From) },
	"at":     func(h *eventHandle) lua.LValue { return h.view.place(h.event.At) },
	"phase":  func(h *eventHandle) lua.LValue { return h.view.phase() },
	"amount": func(h *eventHandle) lua.LValue { return integer(h.event.Amount) },
	"cause":  func(h *eventHandle) lua.LValue { return textOrNil(h.event.Cause) },
	"order":  func(h *eventHandle) lua.LValue { return h.view.order(h.event.Call) },
}

func (h *eventHandle) Field(key lua.LValue, memo *any) lua.LValue {
	m := h.view.p.meaningAt(key, memo)
	if m.name == "to" {
		failf(`an event has no field "to"; the place that a unit moved to is event.at`)
	}
	return fieldOf(h, m.event, m.name, eventFields)
}

func (h *eventHandle) SetField(key, _ lua.LValue) { readOnly(h, key) }

func (h *eventHandle) Equals(other lua.LValue) bool { return handleOf(other) == h }

func (h *eventHandle) String() string { return h.event.Name }

func (h *eventHandle) kind() string { return "an event" }
