package board

import (
	"math/bits"
	"slices"
)

// Measure is the grain in which a distance is counted. A diagonal step counts 1.
type Measure uint8

// The two grains of the board.
const (
	InZones Measure = iota
	InSquares
)

// Noun is what a distance is counted in: "zone", "square" or "hex".
func (b *Board) Noun(m Measure) string {
	if b.Hexes != "" {
		return "hex"
	}
	return [...]string{"zone", "square"}[m]
}

// Distance counts the steps from p to q. In squares, a zone counts from its nearest square.
func (b *Board) Distance(p, q Place, m Measure) int {
	c, d := &b.cells[p], &b.cells[q]
	if m == InZones || b.Split == 1 {
		return c.axes.To(&d.axes)
	}
	cw, dw := b.extent(p), b.extent(q)
	return int(max(0, c.sx-d.sx-dw, d.sx-c.sx-cw, c.sy-d.sy-dw, d.sy-c.sy-cw))
}

// To is the distance between two zones. Unlike Distance, it takes no call.
func (a *Axes) To(b *Axes) int {
	x, y, z := int(a[0]-b[0]), int(a[1]-b[1]), int(a[2]-b[2])
	return max(x, -x, y, -y, z, -z)
}

// InLine reports whether going the same way at each step leads from p's zone to q's.
func (b *Board) InLine(p, q Place) bool {
	c, d := &b.cells[p].axes, &b.cells[q].axes
	x, y, z := abs(int(c[0]-d[0])), abs(int(c[1]-d[1])), abs(int(c[2]-d[2]))
	steps := max(x, y, z)
	return (x == 0 || x == steps) && (y == 0 || y == steps) && (z == 0 || z == steps)
}

// Toward is the way that leads from p's zone to q's, if they differ and are InLine; or else -1.
func (b *Board) Toward(p, q Place) int {
	steps, from, to := int16(b.Distance(p, q, InZones)), b.Axes(p), b.Axes(q)
	for way, next := range b.Neighbours(p) {
		if next == Nowhere || steps == 0 {
			continue
		}
		if by := &b.cells[next].axes; (by[0]-from[0])*steps == to[0]-from[0] && (by[1]-from[1])*steps == to[1]-from[1] && (by[2]-from[2])*steps == to[2]-from[2] {
			return way
		}
	}
	return -1
}

// extent is how many squares p stretches beyond its first.
func (b *Board) extent(p Place) int16 {
	if b.IsZone(p) {
		return int16(b.Split - 1)
	}
	return 0
}

// Centre is the middle of p, in squares from the north-west corner of the map.
func (b *Board) Centre(p Place) (x, y float64) {
	centre := b.Shape.point(b.centre(p))
	return centre.X, centre.Y
}

func (b *Board) centre(p Place) Cell {
	return b.Shape.centre(Cell{int(b.cells[p].sx), int(b.cells[p].sy)}).Plus(Cell{int(b.extent(p)), int(b.extent(p))})
}

// Crow orders places by how far apart their centres are.
func (b *Board) Crow(p, q Place) int {
	way := b.centre(q).minus(b.centre(p))
	return b.Shape.dot(way, way)
}

// Offset is the place dx columns east and dy rows south of p, in p's own grain, or Nowhere.
func (b *Board) Offset(p Place, dx, dy int) Place {
	c := b.cells[p]
	if b.IsZone(p) {
		return b.ZoneAt(int(c.zx)+dx, int(c.zy)+dy)
	}
	return b.SquareAt(int(c.sx)+dx, int(c.sy)+dy)
}

// Within appends the places of p's grain within radius of it, p among them, in reading order.
func (b *Board) Within(list []Place, p Place, radius int) []Place {
	if !b.IsZone(p) {
		return b.squaresWithin(list, p, radius)
	}
	x, y := b.ZoneXY(p)
	west, east := x-min(radius, x), x+min(radius, b.Width-1-x)
	for row := y - min(radius, y); row <= y+min(radius, b.Height-1-y); row++ {
		for q := Place(row*b.Width + west); q <= Place(row*b.Width+east); q++ {
			if b.Shape == Square || b.Distance(p, q, InZones) <= radius {
				list = append(list, q)
			}
		}
	}
	return list
}

func (b *Board) squaresWithin(list []Place, p Place, radius int) []Place {
	x, y := b.SquareXY(p)
	for dy := -min(radius, y); dy <= min(radius, b.Height*b.Split-1-y); dy++ {
		for dx := -min(radius, x); dx <= min(radius, b.Width*b.Split-1-x); dx++ {
			list = append(list, b.SquareAt(x+dx, y+dy))
		}
	}
	return list
}

// Around is Within, without p.
func (b *Board) Around(list []Place, p Place, radius int) []Place {
	if radius == 1 && b.IsZone(p) {
		return append(list, b.Ring(p)...)
	}
	start := len(list)
	list = b.Within(list, p, radius)
	return list[:start+len(slices.DeleteFunc(list[start:], func(q Place) bool { return q == p }))]
}

// abs has no branch, as the sign of a distance cannot be foreseen.
func abs(n int) int {
	sign := n >> (bits.UintSize - 1)
	return n ^ sign - sign
}
