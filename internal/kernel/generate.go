package kernel

import "slices"

// unitsFor appends the units that argument i may name.
func (l *lister) unitsFor(list []Unit, i int, arg *Arg) []Unit {
	g, c := l.g, &l.call
	p := party{c.Side, arg.IsHostile()}
	switch {
	case i == 0 && l.unit != NoUnit:
		if g.unitProblem(c, 0, l.unit, false) == "" {
			list = append(list, l.unit)
		}
		return list
	case arg.Range != nil:
		actor := Unit(c.args[0] - 1)
		if g.At(actor) == Nowhere {
			return list
		}
		list = g.within(list, p, g.At(actor), g.amount(arg.Range, actor), g.measureOf(arg, actor))
	case arg.Where.testsStatus():
		list = g.anywhere(list, p)
	default:
		list = g.onBoard(list, p)
	}
	if i == 0 || arg.IsHostile() && c.group == nil && arg.MinRange == nil && arg.sight == nil {
		return g.matching(list, arg.Where)
	}
	return slices.DeleteFunc(list, func(u Unit) bool { return g.unitProblem(c, i, u, false) != "" })
}

// matching keeps the units that a filter matches, or in a side's view might.
func (g *Game) matching(units []Unit, f *Filter) []Unit {
	if f != nil && g.isView() {
		return slices.DeleteFunc(units, func(u Unit) bool { return !g.isGuessedAt(u) && !g.Matches(u, f) })
	}
	return g.sift(units, 0, f)
}

// placesFor appends the places that argument i may name, but for the zone that the actors already stand in.
func (l *lister) placesFor(list []Place, i int, arg *Arg) []Place {
	g, c := l.g, &l.call
	board := g.rules.Board
	clear(c.args[i:])
	plain := arg.MinRange == nil && arg.sight == nil && arg.Only != "square"
	switch {
	case arg.movement != nil:
		var one [1]Unit
		if list = g.Destinations(list, c.units(&one), arg.movement); plain && arg.Range == nil && !arg.Empty {
			return list
		}
	case arg.Range != nil:
		actor := Unit(c.args[0] - 1)
		radius := g.amount(arg.Range, actor)
		if g.At(actor) == Nowhere {
			return list
		}
		list = g.zonesInRange(list, board.Zone(g.At(actor)), radius, arg.Empty && arg.Only != "square")
		if plain && c.group == nil && !arg.Room && g.measureOf(arg, actor) == InZones {
			return list
		}
	default:
		list = board.Within(list, 0, MaxInt)
	}
	if arg.Only == "square" && board.Split > 1 {
		zones := len(list)
		for _, zone := range list[:zones] {
			list = append(list, board.Squares(zone)...)
		}
		list = slices.Delete(list, 0, zones)
	}
	return slices.DeleteFunc(list, func(p Place) bool { return g.placeProblem(c, i, p, false) != "" })
}

// zonesInRange fills an empty list with the zones about an actor's, or only those that are empty.
func (g *Game) zonesInRange(list []Place, zone Place, radius int, empty bool) []Place {
	var zones []Place
	if empty && radius == 1 {
		zones = g.rules.Board.Ring(zone)
		list = slices.Grow(list, len(zones))
	} else if zones = g.rules.Board.Within(list, zone, radius); empty {
		list = zones
	} else {
		return zones
	}
	kept, crowd := 0, g.index.crowd
	list = list[:len(zones)]
	for _, p := range zones {
		if list[kept] = p; crowd[p] == 0 {
			kept++
		}
	}
	return list[:kept]
}
