package evaluate

import (
	"slices"

	"github.com/sandtable/sandtable/internal/kernel"
)

// Style is one way in which a type of unit strikes.
type Style struct {
	// Order is a verb with its words, as in "fire canister".
	Order string
	// Blows is as an Arm's.
	Blows []float64
	// Arcs, unless empty, has those of its own in which the target must lie.
	Arcs []string
	// Aspect, unless Any, is the facings by which the target must be turned away from it, on a straight line.
	Aspect int
}

// Any stands for a heading or an aspect that is left open.
const Any = -1

// turns counts the facings between two, the shorter way round.
func (e *Evaluator) turns(from, to int) int {
	ways := len(e.board.Facings)
	off := (to - from + ways) % ways
	return min(off, ways-off)
}

// aspect is how far a unit is turned away from a zone, or Any if it has no facing or is not in line.
func (e *Evaluator) aspect(g *kernel.Game, p *piece, zone kernel.Place) int {
	if heading := g.Facing(p.unit); heading >= 0 && zone != p.zone && e.board.InLine(zone, p.zone) {
		return e.turns(heading, e.board.Direction(p.zone, zone))
	}
	return Any
}

// styled is the most hp that p could take from a foe, from a zone and on a heading; with some order, unless that is "".
func (e *Evaluator) styled(g *kernel.Game, p *piece, zone kernel.Place, heading int, foe *piece, order string) (most float64) {
	squares := e.board.Distance(zone, foe.at, kernel.InSquares)
	if squares >= len(p.Blows) || len(p.Styles) == 0 {
		return at(p.Blows, squares)
	}
	arc, aspect := "", Any
	if p.angled {
		if aspect = e.aspect(g, foe, zone); heading != Any {
			arc = e.board.Arc(zone, heading, foe.zone)
		}
	}
	for i := range p.Styles {
		style := &p.Styles[i]
		bears := arc == "" || len(style.Arcs) == 0 || slices.Contains(style.Arcs, arc)
		if bears && (style.Aspect == Any || style.Aspect == aspect) && (order == "" || style.Order == order) {
			most = max(most, at(style.Blows, squares))
		}
	}
	return most
}

// facing is for having the nearest enemy ahead, and for the best blow that p is lined up for.
func (e *Evaluator) facing(g *kernel.Game, p *piece, zone kernel.Place, heading int) float64 {
	if heading < 0 {
		return 0
	}
	nearest, _ := g.Nearest(zone, &kernel.Search{Side: e.Side, Enemies: true, Near: kernel.Nowhere})
	if nearest == kernel.NoUnit {
		return 0
	}
	away := float64(2*e.turns(heading, e.board.Direction(zone, e.pieces[nearest].zone))) / float64(len(e.board.Facings))
	best := 0.0
	if p.angled && e.Aim != 0 {
		for _, u := range e.near(g, theirs, zone, (len(p.Blows)-2+e.board.Split)/e.board.Split) {
			foe := &e.pieces[u]
			best = max(best, foe.loss(mul(e.styled(g, p, zone, heading, foe, ""), p.effect(foe, foe.terrain))))
		}
	}
	return mul(e.Aim, best) - mul(e.Facing, away)
}

// heading is the facing that an order names, or Any. If it might have named one, its actor is taken to face the way that it went.
func (s *guesser) heading(o *kernel.Order, from, to kernel.Place) int {
	for i := range o.Action.Args {
		if arg := &o.Action.Args[i]; arg.Pick == kernel.PickWord {
			if heading := s.headingOf(o.Arg(i)); heading != Any {
				return heading
			} else if arg.Listed && from != to && slices.ContainsFunc(arg.Choices, func(word kernel.Value) bool { return s.headingOf(word) != Any }) {
				return s.board.Direction(from, to)
			}
		}
	}
	return Any
}

func (e *Evaluator) headingOf(word kernel.Value) int {
	if word.Kind() != kernel.KindText {
		return Any
	}
	return e.board.Heading(word.Text())
}

// turned is what a place offers a lone mover who ends on a heading.
func (s *guesser) turned(found spot, place kernel.Place, heading int, only kernel.Unit) spot {
	p, zone := s.movers[0], s.board.Zone(place)
	found.worth += s.facing(s.g, p, zone, heading) - s.facing(s.g, p, p.zone, s.g.Facing(p.unit))
	if p.angled && found.blow > 0 {
		found.blow = 0
		s.charge(len(s.foes))
		for _, foe := range s.foes {
			if hp := s.sally(p, zone, heading, foe); hp > 0 && (only == kernel.NoUnit || only == foe.unit) {
				if blow := s.struck(foe, mul(hp, p.effect(foe, foe.terrain))); blow > found.blow {
					found.blow, found.target = blow, foe
				}
			}
		}
	}
	return found
}
