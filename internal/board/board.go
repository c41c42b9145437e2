// Package board is all that knows the shape of a map: its places and their names, neighbours, distances, lines and outlines.
package board

import (
	"cmp"
	"slices"
)

// Place is a zone or a square. Where a zone is one square, the two are the same place.
type Place int32

// Nowhere is the place of a unit that is off the board.
const Nowhere Place = -1

// Layout is a map without its terrain: Width × Height zones, each split into Split × Split squares.
type Layout struct {
	Width, Height, Split int
	Grid
}

// Grid is the kind of map. The zero value is squares with letters and four facings.
type Grid struct {
	// Hexes is "flat" or "pointy", for a Split of 1. ShiftOdd shifts the odd columns or rows, counted from 1, and not the even.
	Hexes    string `json:"hexes,omitempty"`
	ShiftOdd bool   `json:"shift_odd,omitempty"`
	// Numbered shows 0304 for C4.
	Numbered bool `json:"numbered,omitempty"`
	// Diagonals lets units on squares face eight ways.
	Diagonals bool `json:"diagonals,omitempty"`
}

var hexShapes = map[Grid]*Shape{
	{Hexes: "flat"}: flatHexes(1), {Hexes: "flat", ShiftOdd: true}: flatHexes(0),
	{Hexes: "pointy"}: pointyHexes(1), {Hexes: "pointy", ShiftOdd: true}: pointyHexes(0),
}

func (g Grid) shape() *Shape {
	return cmp.Or(hexShapes[Grid{Hexes: g.Hexes, ShiftOdd: g.ShiftOdd}], Square)
}

// Board is the geometry of a map, as tables.
type Board struct {
	Layout
	Shape *Shape
	// Facings names the ways that a unit can face, clockwise from the north.
	Facings []string

	cells      []cell
	squares    []Place       // by zone, in reading order
	neighbours [][Ways]Place // by zone
	rings      []ring        // by zone
	spans      Axes
	facingWays []int
	// acrossSide has the step over each side of a cell, which depends only on whether its column and its row are odd.
	acrossSide [2][2][maxSides]Cell
}

// Axes are a zone's coordinates. The greatest difference between two zones' is their distance.
type Axes [MaxAxes]int16

// cell holds a place's zone, and its coordinates in zones and in squares.
type cell struct {
	zone           Place
	zx, zy, sx, sy int16
	axes           Axes
}

// ring is the zones that touch one, in reading order.
type ring struct {
	zones [Ways]Place
	count int32
}

// New lays out a map.
func New(layout Layout) *Board {
	b := &Board{Layout: layout, Shape: layout.shape()}
	b.layZones()
	for c := range (Lattice{b.Shape, 2, 2}).Cells {
		for i, way := range b.Shape.Sides {
			b.acrossSide[c.X][c.Y][i] = b.Shape.Step(c, way).minus(c)
		}
	}
	for zone := range Place(b.Zones()) {
		if b.Split == 1 {
			b.squares = append(b.squares, zone)
			continue
		}
		for i := range b.Split * b.Split {
			square := b.cells[zone]
			square.sx += int16(i % b.Split)
			square.sy += int16(i / b.Split)
			b.squares = append(b.squares, Place(len(b.cells)))
			b.cells = append(b.cells, square)
		}
	}
	for _, way := range clockwise {
		if slices.Contains(b.Shape.Sides, way) || b.Diagonals && b.Shape.flanks[way] != nil {
			b.facingWays, b.Facings = append(b.facingWays, way), append(b.Facings, wayNames[way])
		}
	}
	return b
}

func (b *Board) layZones() {
	var least [MaxAxes]int
	for c := range b.ZoneLattice().Cells {
		for i, n := range b.Shape.axes(c) {
			least[i] = min(least[i], n)
		}
	}
	b.neighbours, b.rings = make([][Ways]Place, b.Zones()), make([]ring, b.Zones())
	for c := range b.ZoneLattice().Cells {
		zone := cell{zone: b.ZoneAt(c.X, c.Y), zx: int16(c.X), zy: int16(c.Y), sx: int16(c.X * b.Split), sy: int16(c.Y * b.Split)}
		for i, n := range b.Shape.axes(c) {
			zone.axes[i] = int16(n - least[i])
			b.spans[i] = max(b.spans[i], zone.axes[i]+1)
		}
		for way := range Ways {
			next := b.Shape.Step(c, way)
			b.neighbours[zone.zone][way] = b.ZoneAt(next.X, next.Y)
		}
		ring := &b.rings[zone.zone]
		ring.zones = b.neighbours[zone.zone]
		zones := slices.DeleteFunc(ring.zones[:], func(p Place) bool { return p == Nowhere })
		slices.Sort(zones)
		ring.count = int32(len(zones))
		b.cells = append(b.cells, zone)
	}
}

// Zones counts the zones, which are the places from 0 up, row by row.
func (b *Board) Zones() int { return b.Width * b.Height }

// Places counts zones and squares together.
func (b *Board) Places() int { return len(b.cells) }

// IsZone reports whether p is a whole zone.
func (b *Board) IsZone(p Place) bool { return int(p) < b.Zones() }

// IsSquare reports whether a unit can stand on p.
func (b *Board) IsSquare(p Place) bool { return b.Split == 1 || int(p) >= b.Zones() }

// Zone is the zone that p is, or is in.
func (b *Board) Zone(p Place) Place { return b.cells[p].zone }

// Squares is the squares of a zone in reading order, or the square itself. Do not change it.
func (b *Board) Squares(p Place) []Place {
	if !b.IsZone(p) {
		i := int(p) - b.Zones()
		return b.squares[i : i+1 : i+1]
	}
	n := b.Split * b.Split
	return b.squares[int(p)*n : int(p)*n+n : int(p)*n+n]
}

// ZoneXY is the column and row of p's zone, from 0.
func (b *Board) ZoneXY(p Place) (x, y int) { return int(b.cells[p].zx), int(b.cells[p].zy) }

// SquareXY is p's column and row in squares, from 0. A zone gives its first square's.
func (b *Board) SquareXY(p Place) (x, y int) { return int(b.cells[p].sx), int(b.cells[p].sy) }

// ZoneAt is the zone in that column and row, or Nowhere.
func (b *Board) ZoneAt(x, y int) Place {
	if x < 0 || y < 0 || x >= b.Width || y >= b.Height {
		return Nowhere
	}
	return Place(y*b.Width + x)
}

// SquareAt is the square in that column and row of squares, or Nowhere.
func (b *Board) SquareAt(x, y int) Place {
	if x < 0 || y < 0 || x >= b.Width*b.Split || y >= b.Height*b.Split {
		return Nowhere
	}
	return b.Squares(b.ZoneAt(x/b.Split, y/b.Split))[y%b.Split*b.Split+x%b.Split]
}

// ZoneLattice is the zones, for whoever draws them.
func (b *Board) ZoneLattice() Lattice { return Lattice{b.Shape, b.Width, b.Height} }

// SquareLattice is the squares.
func (b *Board) SquareLattice() Lattice {
	return Lattice{b.Shape, b.Width * b.Split, b.Height * b.Split}
}

// Neighbours has the zone that each way leads to from p's zone, or Nowhere. Do not change it.
func (b *Board) Neighbours(p Place) *[Ways]Place { return &b.neighbours[b.cells[p].zone] }

// Ring lists the zones that touch one, in reading order. Do not change it.
func (b *Board) Ring(zone Place) []Place {
	ring := &b.rings[zone]
	return ring.zones[:ring.count]
}

// Way is the step between the zones of two places, or -1 if they do not touch.
func (b *Board) Way(from, to Place) int { return slices.Index(b.Neighbours(from)[:], b.Zone(to)) }

// Axes gives the coordinates of p's zone. Do not change them.
func (b *Board) Axes(p Place) *Axes { return &b.cells[p].axes }

// Spans is one more than the greatest coordinate on each axis. Do not change it.
func (b *Board) Spans() *Axes { return &b.spans }

// ShareASide reports whether the zones of two places touch at more than a corner, so that an edge can lie between them.
func (b *Board) ShareASide(p, q Place) bool { return slices.Contains(b.Shape.Sides, b.Way(p, q)) }
