package kernel

import (
	"errors"
	"slices"

	"github.com/sandtable/sandtable/internal/words/suggest"
)

// Figure is one line of a side's standing: points of its score, or a gauge's value with its Limit.
type Figure struct {
	Origin
	Value, Limit int
}

// Standing is how a side is doing. Score is the total of Lines.
type Standing struct {
	Score         int
	Lines, Gauges []Figure
}

// Standing asks every score and gauge about a side. It runs hooks, so call it within Guard.
func (g *Game) Standing(side int) Standing {
	s := Standing{Lines: g.figures(nil, HookScore, side), Gauges: g.figures(nil, HookGauge, side)}
	s.Score = total(s.Lines)
	return s
}

// PeekStanding is Standing within its own Guard, for an onlooker. A modifier may count on being asked only as the game
// is decided, so a failure in one is premature, and no fault.
func (g *Game) PeekStanding(side int) (s Standing, premature bool, err error) {
	premature, err = g.peekAt(func() { s = g.Standing(side) })
	return s, premature, err
}

// PeekFigures is a side's scores or its gauges, for an opponent. There are none while it is premature to ask.
func (g *Game) PeekFigures(kind HookKind, side int) (figures []Figure) {
	if premature, err := g.peekAt(func() { figures = g.figures(nil, kind, side) }); err != nil && !premature {
		panic(err)
	}
	return figures
}

func (g *Game) peekAt(read func()) (premature bool, err error) {
	var culprit Origin
	err = g.Guard(func() {
		defer func() {
			if len(g.chain) > 0 {
				culprit = *g.chain[len(g.chain)-1]
			}
		}()
		read()
	})
	if fault := (*Fault)(nil); errors.As(err, &fault) {
		culprit = fault.Origin
	}
	premature = err != nil && slices.ContainsFunc(g.rules.hooks, func(h *Hook) bool { return h.Kind == HookModify && h.Origin == culprit })
	return premature, err
}

// Score is Standing's, without the gauges being asked.
func (g *Game) Score(side int) int {
	var few [4]Figure
	return total(g.figures(few[:0], HookScore, side))
}

func total(lines []Figure) (points int) {
	for _, line := range lines {
		points = min(max(points+line.Value, -MaxInt), MaxInt)
	}
	return points
}

func (g *Game) figures(figures []Figure, kind HookKind, side int) []Figure {
	for _, h := range g.rules.standing {
		if h.Kind != kind || h.DisabledBy != nil {
			continue
		}
		if figure, ok := g.measure(h, side); ok {
			figures = append(figures, figure)
		}
	}
	return figures
}

// Figure asks one score or gauge, named "mod/label" or by its label alone, in which case the last mod's counts.
// There is none if it is disabled, or does not apply to the side.
func (g *Game) Figure(kind HookKind, name string, side int) (figure Figure, ok bool) {
	known := false
	for _, h := range slices.Backward(g.rules.standing) {
		if h.Kind != kind || h.Label != name && h.Name() != name {
			continue
		}
		if known = true; h.DisabledBy == nil {
			return g.measure(h, side)
		}
	}
	if !known {
		fail("there is no %s %q%s", kind, name, suggest.HintOrList(name, g.rules.FigureNames(kind)))
	}
	return Figure{}, false
}

// FigureNames lists what Figure takes.
func (r *Rules) FigureNames(kind HookKind) (names []string) {
	for _, h := range r.standing {
		if h.Kind == kind {
			names = append(names, h.Label, h.Name())
		}
	}
	return names
}

func (g *Game) measure(h *Hook, side int) (Figure, bool) {
	// A figure is the same whichever order asks for it.
	asking := g.current
	g.current = nil
	g.enterQuery(&h.Origin)
	value, limit, ok := h.Measure(g, side)
	g.leaveQuery()
	g.current = asking
	return Figure{h.Origin, value, limit}, ok
}
