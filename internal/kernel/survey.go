package kernel

// Stop is a zone that a group can get to, whether or not it has room there.
type Stop struct {
	Zone   Place
	Steps  int
	ByRoad bool
}

// Stops appends the zones in reach of units, with their own.
func (g *Game) Stops(list []Stop, units []Unit, m *Movement) []Stop {
	r := g.Reach(units, m)
	for slot, zone := range r.window.Zones {
		if z := &r.zones[slot]; z.steps >= 0 {
			list = append(list, Stop{zone, int(z.steps), z.paved})
		}
	}
	return list
}

// WaysTogether is Ways for a group, over ground that is open to all of it.
func (g *Game) WaysTogether(units []Unit, goal Place, m *Movement) []int32 {
	return g.wayField(units, g.rules.Board.Zone(goal), m)
}

// Seats reports whether Arrange would find room for units.
func (g *Game) Seats(units []Unit, p Place, byRoad bool) bool {
	var closed [8]uint64
	return g.seat(units, g.closures(closed[:0], units), p, byRoad, nil, nil)
}

// Obstacle is the unit or place that would block a line through p. It IsNil if nothing would.
func (g *Game) Obstacle(p Place, s *Sight) Value { return g.obstacle(p, s) }

// TerrainField reads a field of every kind of terrain, by TerrainIndex.
func (r *Rules) TerrainField(field string) ([]Value, error) {
	return column(r.Terrain, "terrain", field, func(v Value) Value { return v })
}
