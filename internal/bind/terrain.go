package bind

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/words/ident"
)

// terrainHandle is a kind of ground, or of edge. A field that only other terrain has is nil.
type terrainHandle struct {
	lua.LUserData
	terrain *kernel.Terrain
	name    lua.LValue
	noun    string
	// number counts through the kinds of ground, and then of edge.
	number int
	// known has the fields of all its like.
	known []string
	// gameless converts its fields, which hold no unit or place.
	gameless *view
}

func (h *terrainHandle) Field(key lua.LValue, memo *any) lua.LValue {
	p := h.gameless.p
	m := p.meaningAt(key, memo)
	if m.ground == nil {
		m.ground = make([]lua.LValue, len(p.rules.Terrain)+len(p.rules.Edges))
	}
	value := m.ground[h.number]
	if value == nil {
		if value = h.read(m.name); value.Type() != lua.LTTable { // a list is the script's to change
			m.ground[h.number] = value
		}
	}
	return value
}

func (h *terrainHandle) read(name string) lua.LValue {
	if value, ok := h.terrain.Fields[name]; ok {
		return h.gameless.toLua(value)
	}
	if name == "name" {
		return h.name
	}
	if slices.Contains(h.known, name) {
		return lua.LNil
	}
	return noField(h, name, []string{"name"}, h.known)
}

func (h *terrainHandle) SetField(key, _ lua.LValue) { readOnly(h, key) }

func (h *terrainHandle) Equals(other lua.LValue) bool {
	return handleOf(other) == h || isNamed(h, other)
}

func (h *terrainHandle) String() string { return h.terrain.Name }

func (h *terrainHandle) kind() string { return h.noun }

func (p *Program) terrainHandles(kinds []*kernel.Terrain, noun string, first int) (handles []*terrainHandle) {
	var known []string
	for _, terrain := range kinds {
		known = slices.AppendSeq(known, maps.Keys(terrain.Fields))
	}
	for i, terrain := range kinds {
		h := &terrainHandle{number: first + i, terrain: terrain, name: lua.LString(terrain.Name), noun: noun, known: known, gameless: &view{p: p}}
		p.adopt(&h.LUserData, h)
		handles = append(handles, h)
	}
	return handles
}

// edge gives nil for -1.
func (p *Program) edge(index int) lua.LValue {
	if index < 0 {
		return lua.LNil
	}
	return &p.edges[index].LUserData
}

// terrainOf reads a kind of terrain or of edge, or its name, and gives its index among the names.
func (o operand) terrainOf(what string, names []string) int {
	if h, ok := as[*terrainHandle](o.LValue); ok {
		o = o.with(h.name)
	}
	o.key = what
	if i := ident.Index(names, o.text()); i >= 0 {
		return i
	}
	return o.choice(names)
}
