package evaluate

import (
	"slices"

	"github.com/sandtable/sandtable/internal/kernel"
)

// lanes counts the straight runs that p could make at a square in its next go, and shows visit the zones that each crosses.
// It stops at so many.
func (e *Evaluator) lanes(g *kernel.Game, p *piece, square kernel.Place, most int, visit func(crossed []kernel.Place)) (open int) {
	b, reach := e.board, e.reach(p)
	from, runUp := b.Axes(p.zone), slices.IndexFunc(p.Blows, func(hp float64) bool { return hp > 0 })
	var buffer [8]kernel.Place
	for way, zone := range b.Neighbours(square) {
		crossed := buffer[:0]
		for zone != kernel.Nowhere && from.To(b.Axes(zone))+len(crossed) < reach && g.IsOpen(zone, p.unit, false) {
			if b.Distance(zone, square, kernel.InSquares) >= runUp {
				if open++; visit != nil {
					visit(slices.Clone(crossed))
				}
				break
			}
			if e.isManned(g, zone, p) {
				break
			}
			crossed, zone = append(crossed, zone), b.Neighbours(zone)[way]
		}
		if open == most {
			break
		}
	}
	return open
}

// isClear reports whether p could cross the zones between two that are in line.
func (e *Evaluator) isClear(g *kernel.Game, p *piece, from, to kernel.Place) bool {
	way := e.board.Toward(from, to)
	if way < 0 {
		return true
	}
	for zone := e.board.Neighbours(from)[way]; zone != to; zone = e.board.Neighbours(zone)[way] {
		if !g.IsOpen(zone, p.unit, false) || e.isManned(g, zone, p) {
			return false
		}
	}
	return true
}

// isManned reports whether a zone holds a fighter, other than one.
func (e *Evaluator) isManned(g *kernel.Game, zone kernel.Place, but *piece) bool {
	var buffer [16]kernel.Unit
	for _, u := range g.UnitsAt(buffer[:0], zone) {
		if other := &e.pieces[u]; other.fights && other != but {
			return true
		}
	}
	return false
}

// openness scales the threat of a unit that needs a clear run at a square.
func (e *Evaluator) openness(g *kernel.Game, p *piece, square kernel.Place) float64 {
	const byRoad = 0.1 // or by a lane that other attacks clear
	if p.Run && e.lanes(g, p, square, 1, nil) == 0 {
		return byRoad
	}
	return 1
}

// findScreens notes what a fighter in each zone would spare its friends, of the blows that reply has just listed.
func (s *guesser) findScreens() {
	const fewLanes = 4
	for _, b := range s.blows {
		if !b.by.Run {
			continue
		}
		var zones []kernel.Place
		open := s.lanes(s.g, b.by, b.at.at, fewLanes, func(crossed []kernel.Place) { zones = append(zones, crossed...) })
		if open == fewLanes {
			continue
		}
		for _, zone := range zones {
			if s.screens == nil {
				s.screens = map[kernel.Place]float64{}
			}
			s.screens[zone] += mul(s.future*s.fear[theirs], b.at.stake*b.at.loss(b.hp)) / float64(open)
		}
	}
}
