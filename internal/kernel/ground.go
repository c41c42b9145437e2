package kernel

import "github.com/sandtable/sandtable/internal/board"

// Terrain is the ground of a square. A zone gives that of its map symbol.
func (g *Game) Terrain(p Place) *Terrain { return g.rules.Terrain[g.ground.items[p]] }

// TerrainIndex is where Terrain is in the rules' list.
func (g *Game) TerrainIndex(p Place) int { return int(g.ground.items[p]) }

// SetTerrain changes a square, or a zone with all its squares.
func (g *Game) SetTerrain(p Place, terrain int) {
	g.mustChange()
	ground := g.ground.own(g.epoch)
	ground[p] = uint8(terrain)
	for _, square := range g.rules.Board.Squares(p) {
		ground[square] = uint8(terrain)
	}
	g.version++
	g.record(Record{Kind: Reshaped, To: p, Label: g.rules.Terrain[terrain].Name})
}

// HasRoad reports whether a road joins the zones of two places in one step.
func (g *Game) HasRoad(from, to Place) bool {
	i := g.rules.Board.Way(from, to)
	return i >= 0 && g.roads.items[g.rules.Board.Zone(from)]&(1<<i) != 0
}

// OnRoad reports whether any road leads from p's zone.
func (g *Game) OnRoad(p Place) bool { return g.roads.items[g.rules.Board.Zone(p)] != 0 }

// RoadsFrom appends the zones that a road leads to from p's zone, in reading order.
func (g *Game) RoadsFrom(list []Place, p Place) []Place {
	zone := g.rules.Board.Zone(p)
	for way, next := range g.rules.Board.Neighbours(zone) {
		if g.roads.items[zone]&(1<<way) != 0 {
			list = append(list, next)
		}
	}
	return list
}

// SetRoad builds or cuts the road between two neighbouring zones.
func (g *Game) SetRoad(from, to Place, open bool) {
	g.mustChange()
	board := g.rules.Board
	if board.Way(from, to) < 0 {
		fail("a road joins neighbouring zones, which %s and %s are not", board.Name(from), board.Name(to))
	}
	g.pave(from, to, open)
}

func (g *Game) pave(from, to Place, open bool) {
	b := g.rules.Board
	if i := b.Way(from, to); i >= 0 && g.HasRoad(from, to) != open {
		roads := g.roads.own(g.epoch)
		roads[b.Zone(from)] ^= 1 << i
		roads[b.Zone(to)] ^= 1 << board.Opposite(i)
		g.version++
	}
}

// closures has a bit for each kind of terrain, or of edge.
type closures struct {
	byWord     map[string]uint64 // of ClosedTo
	openByRoad uint64
}

// closedTo has a bit for each terrain that u cannot stand on, off the road.
func (g *Game) closedTo(u Unit) uint64 {
	un := &g.units[u]
	if t, m := un.info.Type, g.rules.mobility; m == nil || m.core == notCore && un.row.items[m.index] == t.row[m.index] {
		return t.closed
	}
	return g.closure(g.rules.closures.byWord, u)
}

func (g *Game) closure(byWord map[string]uint64, u Unit) uint64 {
	if len(byWord) == 0 {
		return 0
	}
	closed := byWord["all"] | byWord[g.Info(u).Type.Name]
	if g.rules.mobility != nil {
		closed |= byWord[g.Base(u, g.rules.mobility).Text()]
	}
	return closed
}

// IsOpen reports whether terrain lets u stand on a square, or on some square of a zone.
func (g *Game) IsOpen(p Place, u Unit, byRoad bool) bool {
	return g.admits(p, g.rules.lifted(g.closedTo(u), byRoad))
}

func (r *Rules) lifted(closed uint64, byRoad bool) uint64 {
	if byRoad {
		return closed &^ r.closures.openByRoad
	}
	return closed
}

func (g *Game) admits(p Place, closed uint64) bool {
	for _, square := range g.rules.Board.Squares(p) {
		if closed&(1<<g.ground.items[square]) == 0 {
			return true
		}
	}
	return false
}
