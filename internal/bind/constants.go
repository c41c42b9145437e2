package bind

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/manifest"
	"github.com/sandtable/sandtable/internal/words/ident"
)

// constants are the Lua values that are the same in every game of a Program.
type constants struct {
	// roots are frozen when loading ends.
	roots                  []lua.LValue
	data, actions, facings *lua.LTable
	// handleMeta serves every handle, and tagsMeta lets a list of tags answer tags.name.
	handleMeta, tagsMeta *lua.LTable

	terrain, edges                         []*terrainHandle
	gameMethods, unitMethods, placeMethods map[string]lua.LValue
	texts                                  map[string]kernel.Value
	meanings                               meanings
	// lookUp is a field, or the tables of fields and methods could not be initialised: they refer to themselves through it.
	lookUp func(name string) *meaning
}

func (p *Program) makeConstants() {
	p.lookUp = p.lookUpAfresh
	p.texts = map[string]kernel.Value{}
	p.data = p.dataValue(p.bundle.Data).(*lua.LTable)
	p.handleMeta, p.tagsMeta = p.newHandleMeta(), p.table()
	p.tagsMeta.RawSetString("__index", p.function(func(a args) int {
		name, named := a.any(2).(lua.LString)
		if named && slices.ContainsFunc(p.itemsOf(a.at(1)), func(tag operand) bool { return ident.Same(lua.LVAsString(tag.LValue), string(name)) }) {
			return a.give(lua.LTrue)
		}
		return a.give(lua.LNil)
	}, "tags"))
	p.tagsMeta.RawSetString("__metatable", lua.LFalse)
	p.roots = append(p.roots, p.data, p.tagsMeta)
	p.terrain, p.edges = p.terrainHandles(p.rules.Terrain, "a terrain", 0), p.terrainHandles(p.rules.Edges, "an edge", len(p.rules.Terrain))
	p.facings = listOf(p, p.rules.Board.Facings, func(word string) lua.LValue { return lua.LString(word) })
	p.roots = append(p.roots, p.facings)
	p.gameMethods = bindMethods(p, "game", readMethods, changeMethods, chanceMethods, standingMethods, orderMethods, appraisalMethods, thinkingMethods)
	p.evaluatorMethods = bindMethods(p, "evaluator", evaluatorMethods)
	p.unitMethods = bindMethods(p, "unit", unitMethods)
	p.placeMethods = bindMethods(p, "place", placeMethods)
}

// dataValue turns TOML into Lua, keeping the order of keys.
func (p *Program) dataValue(v any) lua.LValue {
	switch v := v.(type) {
	case int64:
		return lua.LNumber(v)
	case float64:
		return lua.LNumber(v)
	case bool:
		return lua.LBool(v)
	case string:
		return lua.LString(v)
	case []any:
		return listOf(p, v, p.dataValue)
	case []manifest.Field:
		t := p.table()
		for _, field := range v {
			t.RawSetString(field.Name, p.dataValue(field.Value))
		}
		return t
	}
	return lua.LNil
}

// maxTexts bounds the cache of text values, and maxTextLength what a variable can hold.
const (
	maxTexts      = 4096
	maxTextLength = 4096
	maxListLength = 20_000
)

func (p *Program) textValue(s string) kernel.Value {
	value, known := p.texts[s]
	if !known {
		if value = kernel.Text(wellFormed(s)); len(p.texts) < maxTexts {
			p.texts[s] = value
		}
	}
	return value
}

// wellFormed replaces half a letter, such as string.sub can leave, as JSON would. A loaded game then equals the saved one.
func wellFormed(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

// luaText converts a text value, once.
func luaText(v kernel.Value) lua.LValue {
	if v.IsNil() {
		return lua.LNil
	}
	memo := v.Memo()
	if *memo == nil {
		text := lua.LValue(lua.LString(v.Text()))
		*memo = &text
	}
	return *(*memo).(*lua.LValue)
}

func (p *Program) sideID(side int) lua.LValue { return luaText(p.rules.SideID(side)) }

func (p *Program) tagList(tags *lua.LTable) *lua.LTable {
	tags.Metatable = p.tagsMeta
	return tags
}

func (p *Program) tagsOf(action *kernel.Action) lua.LValue {
	return p.tagList(listOf(p, action.Tags, func(tag string) lua.LValue { return luaText(p.textValue(tag)) }))
}
