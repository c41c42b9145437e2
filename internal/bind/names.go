package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
)

// meaning is what one name means on each kind of handle. A part that is nil does not apply.
type meaning struct {
	name                                string
	vars                                [kernel.OnGame + 1]*kernel.Var
	unit                                func(*unitHandle) lua.LValue
	place                               func(*placeHandle) lua.LValue
	game                                func(*view) lua.LValue
	order                               func(*orderHandle) lua.LValue
	unitMethod, placeMethod, gameMethod lua.LValue
	side                                func(*sideHandle) lua.LValue
	objective                           func(*objectiveHandle) lua.LValue
	event                               func(*eventHandle) lua.LValue
	// ground goes by terrainHandle.number, and is filled in as it is read.
	ground []lua.LValue
}

// meaningAt is meaningOf for the key of a field. The sandbox keeps it in the memo, for the next time that the same line runs.
func (p *Program) meaningAt(key lua.LValue, memo *any) *meaning {
	if memo == nil {
		return p.meaningOf(fieldName(key))
	}
	m, known := (*memo).(*meaning)
	if !known {
		m = p.meaningOf(fieldName(key))
		*memo = m
	}
	return m
}

// meanings is a cache in front of the maps of fields, since hashing a name was the dearest part of reading one.
type meanings [4096]*meaning

// meaningOf is for use in play, when no more variables can be declared.
func (p *Program) meaningOf(name string) *meaning {
	var slot uint32
	if n := len(name); n > 0 {
		slot = (uint32(n)<<24 | uint32(name[0])<<16 | uint32(name[n/2])<<8 | uint32(name[n-1])) * 0x9e3779b1 >> 20
	}
	for probe := range uint32(2) {
		if m := p.meanings[slot^probe]; m != nil && m.name == name {
			return m
		}
	}
	p.meanings[slot], p.meanings[slot^1] = p.lookUp(name), p.meanings[slot]
	return p.meanings[slot]
}

func (p *Program) lookUpAfresh(name string) *meaning {
	m := &meaning{
		name: name, unit: unitFields[name], place: placeFields[name], game: gameFields[name], order: orderFields[name],
		side: sideFields[name], objective: objectiveFields[name], event: eventFields[name],
		unitMethod: p.unitMethods[name], placeMethod: p.placeMethods[name], gameMethod: p.gameMethods[name],
	}
	for on := range m.vars {
		m.vars[on] = p.rules.Var(kernel.Scope(on), name)
	}
	return m
}
