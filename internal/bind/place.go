package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
)

type placeHandle struct {
	lua.LUserData
	view *view
	at   kernel.Place
}

// xy counts from 1, in the place's own grain.
func (h *placeHandle) xy() (x, y int) {
	board := h.view.board()
	if x, y = board.SquareXY(h.at); board.IsZone(h.at) {
		x, y = board.ZoneXY(h.at)
	}
	return x + 1, y + 1
}

func (h *placeHandle) around(radius int) lua.LValue {
	var buffer [24]kernel.Place
	return h.view.placeList(h.view.board().Around(buffer[:0], h.at, radius))
}

var placeFields = fields[*placeHandle]{
	"name":       func(h *placeHandle) lua.LValue { return lua.LString(h.String()) },
	"label":      func(h *placeHandle) lua.LValue { return textOrNil(h.view.p.rules.Label(h.at)) },
	"x":          func(h *placeHandle) lua.LValue { x, _ := h.xy(); return integer(x) },
	"y":          func(h *placeHandle) lua.LValue { _, y := h.xy(); return integer(y) },
	"is_zone":    func(h *placeHandle) lua.LValue { return boolean(h.view.board().IsZone(h.at)) },
	"is_square":  func(h *placeHandle) lua.LValue { return boolean(h.view.board().IsSquare(h.at)) },
	"is_empty":   func(h *placeHandle) lua.LValue { return boolean(h.view.g.IsEmpty(h.at)) },
	"zone":       func(h *placeHandle) lua.LValue { return h.view.place(h.view.board().Zone(h.at)) },
	"squares":    func(h *placeHandle) lua.LValue { return h.view.placeList(h.view.board().Squares(h.at)) },
	"neighbours": func(h *placeHandle) lua.LValue { return h.around(1) },
	"objective":  (*placeHandle).objective,
	"terrain":    func(h *placeHandle) lua.LValue { return &h.view.p.terrain[h.view.g.TerrainIndex(h.at)].LUserData },
	"units": func(h *placeHandle) lua.LValue {
		var buffer [16]kernel.Unit
		return h.view.unitList(h.view.g.UnitsAt(buffer[:0], h.at))
	},
	"roads": func(h *placeHandle) lua.LValue {
		var buffer [8]kernel.Place
		return h.view.placeList(h.view.g.RoadsFrom(buffer[:0], h.at))
	},
	"vars": func(h *placeHandle) lua.LValue {
		return &h.view.newVars(kernel.OnZone, int(h.view.board().Zone(h.at))).LUserData
	},
}

var placeMethods = methods[*placeHandle]{
	"offset": func(h *placeHandle, a args) int {
		return a.give(h.view.place(h.view.board().Offset(h.at, a.at(1).integer(), a.at(2).integer())))
	},
	"around": func(h *placeHandle, a args) int { return a.give(h.around(a.at(1).count())) },
	"is_open": func(h *placeHandle, a args) int {
		return a.give(boolean(h.view.g.IsOpen(h.at, h.view.unitOf(a.at(1)), lua.LVAsBool(a.any(2)))))
	},
	"has_room": func(h *placeHandle, a args) int {
		return a.give(boolean(h.view.g.HasRoom(h.at, h.view.unitOf(a.at(1)))))
	},
	"edge": func(h *placeHandle, a args) int {
		return a.give(h.view.p.edge(h.view.g.EdgeIndex(h.at, h.view.placeOf(a.at(1)))))
	},
	"ahead": func(h *placeHandle, a args) int {
		return a.give(h.view.place(h.view.board().Ahead(h.at, h.view.headingOf(a.at(1)))))
	},
	"has_road": func(h *placeHandle, a args) int {
		return a.give(boolean(h.view.g.HasRoad(h.at, h.view.placeOf(a.at(1)))))
	},
}

func (h *placeHandle) Field(key lua.LValue, memo *any) lua.LValue {
	m := h.view.p.meaningAt(key, memo)
	if m.place != nil {
		return m.place(h)
	}
	if m.placeMethod != nil {
		return m.placeMethod
	}
	return noField(h, m.name, sortedKeys(placeFields), sortedKeys(placeMethods))
}

func (h *placeHandle) SetField(key, _ lua.LValue) {
	if fieldName(key) == "terrain" {
		failf("terrain cannot be assigned; use game:set_terrain")
	}
	readOnly(h, key)
}

func (h *placeHandle) Equals(other lua.LValue) bool {
	if o, ok := as[*placeHandle](other); ok {
		return o.at == h.at
	}
	name, _ := other.(lua.LString)
	return h.view.board().IsNamed(h.at, string(name))
}

func (h *placeHandle) String() string { return h.view.board().Name(h.at) }

func (h *placeHandle) kind() string { return "a place" }
