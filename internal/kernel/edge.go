package kernel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/internal/board"
)

// MaxEdges is the most kinds of edge. Each has a bit of a mask, after the bit for none.
const MaxEdges = 63

// Border is an edge that the scenario starts with. Edge is its index in Scenario.Edges.
type Border struct {
	From, To Place
	Edge     int
}

// EdgeNames lists the kinds of edge, in the order of Edges.
func (r *Rules) EdgeNames() []string {
	return mapped(r.Edges, func(t *Terrain) string { return t.Name })
}

// edgeAt is one more than the index of the edge on a way out of a zone, or 0.
func (g *Game) edgeAt(zone Place, way int) uint8 {
	if len(g.edges.items) == 0 || way < 0 {
		return 0
	}
	return g.edges.items[int(zone)*board.Ways+way]
}

// EdgeIndex is where the edge between the zones of two places is in the rules' list, or -1 if there is none.
func (g *Game) EdgeIndex(from, to Place) int {
	return int(g.edgeAt(g.rules.Board.Zone(from), g.rules.Board.Way(from, to))) - 1
}

// Edge is what lies between the zones of two places, or nil.
func (g *Game) Edge(from, to Place) *Terrain {
	if i := g.EdgeIndex(from, to); i >= 0 {
		return g.rules.Edges[i]
	}
	return nil
}

// CutsRoads reports whether nobody can cross an edge, even by road. It is false of no edge.
func (t *Terrain) CutsRoads() bool {
	return t != nil && !t.OpenByRoad && slices.Contains(t.ClosedTo, "all")
}

// SetEdge changes what lies between two zones. An edge of -1 leaves nothing.
func (g *Game) SetEdge(from, to Place, edge int) {
	g.mustChange()
	b := g.rules.Board
	if !b.ShareASide(from, to) {
		fail("an edge lies between zones that share a side, which %s and %s do not", b.Name(from), b.Name(to))
	}
	if g.EdgeIndex(from, to) == edge {
		return
	}
	g.layEdge(Border{from, to, edge})
	record := Record{Kind: Bordered, From: b.Zone(from), To: b.Zone(to)}
	if edge >= 0 {
		record.Label = g.rules.Edges[edge].Name
	}
	g.record(record)
}

func (g *Game) layEdge(e Border) {
	b, edges := g.rules.Board, g.edges.own(g.epoch)
	way := b.Way(e.From, e.To)
	edges[int(b.Zone(e.From))*board.Ways+way] = uint8(e.Edge + 1)
	edges[int(b.Zone(e.To))*board.Ways+board.Opposite(way)] = uint8(e.Edge + 1)
	g.version++
}

// barredTo has a bit for each kind of edge that any of the units cannot cross, off the road.
func (g *Game) barredTo(units []Unit) (barred uint64) {
	for _, u := range units {
		barred |= g.closure(g.rules.edgeClosures.byWord, u) << 1
	}
	return barred
}

// barringEdge says which edge keeps one of the units from stepping straight to p, or gives "".
func (g *Game) barringEdge(units []Unit, p Place) string {
	b := g.rules.Board
	for _, u := range units {
		edge := g.Edge(g.At(u), p)
		if edge != nil && g.barredTo([]Unit{u})&(2<<g.EdgeIndex(g.At(u), p)) != 0 && (!edge.OpenByRoad || !g.HasRoad(g.At(u), p)) {
			return fmt.Sprintf("the %s between %s and %s is closed to %s", edge.Name, b.Name(b.Zone(g.At(u))), b.Name(b.Zone(p)), g.Info(u).ID)
		}
	}
	return ""
}

func (g *Game) saveEdges(p *Position) {
	for i, edge := range g.edges.items {
		if edge == g.rules.opening.edges.items[i] {
			continue
		}
		if zone := Place(i / board.Ways); zone < g.rules.Board.Neighbours(zone)[i%board.Ways] {
			name := ""
			if edge > 0 {
				name = g.rules.Edges[edge-1].Name
			}
			put(&p.Edges, g.rules.key(zone)+" "+g.rules.key(g.rules.Board.Neighbours(zone)[i%board.Ways]), name)
		}
	}
}

func (w *restorer) restoreEdges(saved map[string]string) {
	for _, between := range sortedKeys(saved) {
		edge := slices.Index(w.rules.EdgeNames(), saved[between])
		if edge < 0 && saved[between] != "" {
			fail("%s is %s, an edge that the rules lack", between, saved[between])
		}
		from, to, _ := strings.Cut(between, " ")
		w.SetEdge(w.placeNamed(from), w.placeNamed(to), edge)
	}
}
