package kernel

import (
	"fmt"
	"slices"
)

// Size is how much of a square's capacity u takes. Modifiers have no say in it.
func (g *Game) Size(u Unit) int {
	var size Value
	if v := g.rules.size; v != nil && v.core == notCore {
		size = g.units[u].row.items[v.index]
	} else if v != nil {
		size = g.Base(u, v)
	}
	if size.IsNil() {
		return 1
	}
	return size.Int()
}

// space is the room left for a side on a square, once the leaving units have gone.
// An enemy that takes room leaves none. One that takes none is reported as a stray.
func (g *Game) space(square Place, side int, leaving []Unit) (room int, stray bool) {
	room = g.rules.Capacity
	if g.index.crowd[square] == 0 {
		return room, false
	}
	var buffer [16]Unit
	for _, other := range g.UnitsAt(buffer[:0], square) {
		switch size := g.Size(other); {
		case slices.Contains(leaving, other):
		case g.Info(other).Side == side:
			room -= size
		case size > 0:
			return -1, false
		default:
			stray = true
		}
	}
	return room, stray
}

// fits holds the rule of stacking. A unit that takes no room cannot overrun a stray.
func fits(size, room int, stray bool) bool { return size <= room && (size > 0 || !stray) }

// HasRoom reports whether stacking lets u onto a square, or onto some square of a zone.
func (g *Game) HasRoom(p Place, u Unit) bool {
	for _, square := range g.rules.Board.Squares(p) {
		if room, stray := g.space(square, g.Info(u).Side, []Unit{u}); fits(g.Size(u), room, stray) {
			return true
		}
	}
	return false
}

// squareFor picks the first square of p with room for u, on open ground if it can. Failing that, it says why.
func (g *Game) squareFor(u Unit, p Place) (square Place, problem string) {
	square = Nowhere
	squares := g.rules.Board.Squares(p)
	for _, candidate := range squares {
		if !g.HasRoom(candidate, u) {
			continue
		}
		if len(squares) == 1 || g.IsOpen(candidate, u, false) {
			return candidate, ""
		}
		if square == Nowhere {
			square = candidate
		}
	}
	if square == Nowhere {
		problem = g.crowding(p, nil)
	}
	return square, problem
}

func (g *Game) crowding(p Place, leaving []Unit) string {
	staying := slices.DeleteFunc(g.UnitsAt(nil, p), func(u Unit) bool { return slices.Contains(leaving, u) })
	if len(staying) == 0 {
		return "there is not room enough on ground that is open to them"
	}
	return fmt.Sprintf("there is no room, with %s there", g.joinIDs(staying))
}

// maxSquares is the most squares that a zone can have.
const maxSquares = 9

// maxSeatings ends a hopeless search among the ways to seat a crowd.
const maxSeatings = 20_000

// seating is a search for a square of one zone for each unit of a group.
type seating struct {
	g       *Game
	units   []Unit
	closed  []uint64
	squares []Place
	wishes  [][]Place
	room    [maxSquares]int
	stray   [maxSquares]bool
	seats   []Place
	tries   int
}

// Arrange finds a square in the zone of p for each unit of one side, so that terrain and stacking allow all.
// If p is a square, the first unit takes it. Where wishes has a list for a unit, it takes
// one of those, the earliest that works. It gives nil if they do not fit.
func (g *Game) Arrange(units []Unit, p Place, byRoad bool, wishes [][]Place) []Place {
	seats := make([]Place, len(units))
	if !g.seat(units, g.closures(nil, units), p, byRoad, wishes, seats) {
		return nil
	}
	return seats
}

func (g *Game) closures(list []uint64, units []Unit) []uint64 {
	for _, u := range units {
		list = append(list, g.closedTo(u))
	}
	return list
}

// seat fills seats, unless that is nil.
func (g *Game) seat(units []Unit, closed []uint64, p Place, byRoad bool, wishes [][]Place, seats []Place) bool {
	board := g.rules.Board
	if len(units) == 1 && seats == nil && g.index.crowd[p] == 0 {
		return g.Size(units[0]) <= g.rules.Capacity && g.admits(p, g.rules.lifted(closed[0], byRoad))
	}
	if seats == nil && wishes == nil && board.IsZone(p) && g.hasASquareEach(units, closed, p, byRoad) {
		return true
	}
	s := seating{g: g, units: units, closed: closed, squares: board.Squares(board.Zone(p)), wishes: wishes, seats: seats}
	spare := 0
	for i, square := range s.squares {
		s.room[i], s.stray[i] = g.space(square, g.Info(units[0]).Side, units)
		spare += max(s.room[i], 0)
	}
	for _, u := range units {
		spare -= g.Size(u)
	}
	seated := spare >= 0 && s.place(0, p, byRoad)
	g.rules.meter(s.tries)
	return seated
}

// hasASquareEach settles most cases without a search: a zone has enough empty squares that are open to all the units.
func (g *Game) hasASquareEach(units []Unit, closed []uint64, zone Place, byRoad bool) bool {
	var closedToAny uint64
	for i, u := range units {
		if closedToAny |= closed[i]; g.Size(u) > g.rules.Capacity {
			return false
		}
	}
	closedToAny, free := g.rules.lifted(closedToAny, byRoad), 0
	for _, square := range g.rules.Board.Squares(zone) {
		if g.index.crowd[square] == 0 && closedToAny&(1<<g.ground.items[square]) == 0 {
			free++
		}
	}
	return free >= len(units)
}

func (s *seating) place(i int, p Place, byRoad bool) bool {
	if i == len(s.units) {
		return true
	}
	options := s.squares
	if i < len(s.wishes) && s.wishes[i] != nil {
		options = s.wishes[i]
	}
	u := s.units[i]
	size, closed := s.g.Size(u), s.g.rules.lifted(s.closed[i], byRoad)
	for _, square := range options {
		n := int(square - s.squares[0])
		if n < 0 || n >= len(s.squares) || i == 0 && s.g.rules.Board.IsSquare(p) && square != p {
			continue
		}
		// A unit may always stay on the ground that it stands on.
		open := closed&(1<<s.g.ground.items[square]) == 0 || square == s.g.At(u)
		if s.tries++; !open || !fits(size, s.room[n], s.stray[n]) || s.tries > maxSeatings {
			continue
		}
		s.room[n] -= size
		if s.place(i+1, p, byRoad) {
			if s.seats != nil {
				s.seats[i] = square
			}
			return true
		}
		s.room[n] += size
	}
	return false
}
