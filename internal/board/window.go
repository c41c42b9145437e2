package board

// Window numbers some zones of a board from 0, in reading order, so that work near a few places need not grow with the map.
// The zero value has none.
type Window struct {
	board                    *Board
	left, top, width, height int
}

// Window takes in every zone within radius of one of the places, and perhaps more.
func (b *Board) Window(places []Place, radius int) Window {
	left, top, right, bottom := b.Width, b.Height, 0, 0
	for _, p := range places {
		x, y := b.ZoneXY(p)
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	left, top = max(left-radius, 0), max(top-radius, 0)
	return Window{b, left, top, min(right+radius+1, b.Width) - left, min(bottom+radius+1, b.Height) - top}
}

// Len counts its zones.
func (w *Window) Len() int { return w.width * w.height }

// Slot is the number of p's zone, or -1 if that is outside.
func (w *Window) Slot(p Place) int {
	if p == Nowhere || w.width == 0 {
		return -1
	}
	c := &w.board.cells[p]
	x, y := int(c.zx)-w.left, int(c.zy)-w.top
	if uint(x) >= uint(w.width) || uint(y) >= uint(w.height) {
		return -1
	}
	return y*w.width + x
}

// Zone undoes Slot.
func (w *Window) Zone(slot int) Place {
	return Place((w.top+slot/w.width)*w.board.Width + w.left + slot%w.width)
}

// Zones yields each slot with its zone.
func (w *Window) Zones(yield func(slot int, zone Place) bool) {
	for y := range w.height {
		for x := range w.width {
			if !yield(y*w.width+x, Place((w.top+y)*w.board.Width+w.left+x)) {
				return
			}
		}
	}
}
