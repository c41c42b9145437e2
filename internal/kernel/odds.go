package kernel

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/internal/words/ident"
)

// OddsOptions tunes Odds. The zero value suits a player at the prompt.
type OddsOptions struct {
	// Answers go to the questions that they are options of, each once. Other questions get their first option.
	Answers []string
	// Prefer comes next, for any number of questions.
	Prefer Preferences
	// Traces is the most that are walked for an exact result. Past that, Samples are drawn.
	Traces, Samples int
	// Seed is for the samples. It should owe nothing to the game's own dice.
	Seed uint64
	// Visit, if set, sees the position at the end of each trace, with its probability. It must not keep the game.
	// Restart is called when the visits so far are dropped in favour of samples.
	Visit   func(after *Game, p float64)
	Restart func()
}

// Odds is what an order may do.
type Odds struct {
	Exact bool
	// Guessed says that the outcomes depend on what the side cannot see, and are the mean of some guesses at it.
	Guessed bool
	// Traces counts those walked or sampled.
	Traces int
	// Outcomes come likeliest first.
	Outcomes []Outcome
	// Assumed lists the questions that got their first option, as "name = option".
	Assumed []string
	// Asked has each question that came up, once for each name and side.
	Asked []Question
	// Unused lists the given answers that no question took.
	Unused []string
}

// Margin is the most that a sampled probability is off by, 95 times in 100.
func (o *Odds) Margin() float64 {
	if o.Exact {
		return 0
	}
	return 0.98 / math.Sqrt(float64(o.Traces))
}

// Named gives each Name among the Outcomes once, with its whole chance, likeliest first. It is empty if the rules named none.
func (o *Odds) Named() (named []Outcome) {
	if !slices.ContainsFunc(o.Outcomes, func(outcome Outcome) bool { return outcome.Name != "" }) {
		return nil
	}
	for _, outcome := range o.Outcomes {
		if i := slices.IndexFunc(named, func(n Outcome) bool { return n.Name == outcome.Name }); i >= 0 {
			named[i].P += outcome.P
		} else {
			named = append(named, Outcome{P: outcome.P, Name: outcome.Name})
		}
	}
	slices.SortStableFunc(named, func(a, b Outcome) int { return cmp.Compare(b.P, a.P) })
	return named
}

func (o *Odds) add(p float64, name string, losses []Loss) {
	i := slices.IndexFunc(o.Outcomes, func(known Outcome) bool { return known.Name == name && slices.Equal(known.Losses, losses) })
	if i < 0 {
		i = len(o.Outcomes)
		o.Outcomes = append(o.Outcomes, Outcome{Name: name, Losses: slices.Clone(losses)})
	}
	o.Outcomes[i].P += p
}

// Outcome is one way for an order to turn out.
type Outcome struct {
	P float64
	// Name joins all that was given to NameOutcome, and may be "".
	Name   string
	Losses []Loss
}

// NameOutcome says what has come of the order, for the log and for Odds.
func (g *Game) NameOutcome(name string) {
	g.mustRun("name an outcome")
	if strings.TrimSpace(name) == "" {
		fail(`an outcome needs a name, such as "defender retreats"`)
	}
	g.keep(Record{Kind: Resulted, Text: name})
}

func (g *Game) outcomeName() string {
	var names []string
	for i := range g.records {
		if g.records[i].Kind == Resulted {
			names = append(names, g.records[i].Text)
		}
	}
	return strings.Join(names, ", ")
}

// Loss is the hp that one unit loses.
type Loss struct {
	Unit Unit
	HP   int
}

// Odds runs the loaded rules on an imagined copy, so it neither moves nor reveals the real dice.
func (g *Game) Odds(o Order, options OddsOptions) (*Odds, error) {
	options.Traces, options.Samples = cmp.Or(options.Traces, 3000), cmp.Or(options.Samples, 2000)
	g = g.world(options.Seed)
	c := g.Imagine(options.Seed)
	w := &oddsWalk{OddsOptions: options, real: g, game: c, start: c.Mark(), order: o}
	w.oracle = oracle{widest: 4 * float64(options.Traces), luck: options.Seed, prefer: options.Prefer, taken: map[string]bool{}}
	c.run.oracle = &w.oracle
	exact, err := w.enumerate()
	if err == nil && !exact {
		err = w.sample()
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(w.odds.Outcomes, func(a, b Outcome) int { return cmp.Compare(b.P, a.P) })
	w.odds.Exact, w.odds.Assumed, w.odds.Asked = exact, w.oracle.assumed, w.oracle.asked
	w.odds.Unused = slices.DeleteFunc(slices.Clone(options.Answers), func(answer string) bool { return w.oracle.taken[answer] })
	return &w.odds, nil
}

type oddsWalk struct {
	OddsOptions
	real, game *Game
	start      *Mark
	order      Order
	oracle     oracle
	odds       Odds
}

func (w *oddsWalk) enumerate() (finished bool, err error) {
	for {
		if err := w.once(); err != nil {
			return false, err
		}
		if w.odds.Traces >= w.Traces || w.oracle.sampling {
			return false, nil
		}
		w.tally(w.oracle.p)
		if !w.oracle.advance() {
			return true, nil
		}
	}
}

func (w *oddsWalk) sample() error {
	w.odds, w.oracle.sampling, w.oracle.luck = Odds{}, true, w.Seed
	if w.Restart != nil {
		w.Restart()
	}
	for range w.Samples {
		if err := w.once(); err != nil {
			return err
		}
		w.tally(1 / float64(w.Samples))
	}
	return nil
}

func (w *oddsWalk) once() error {
	if w.oracle.runs++; w.oracle.runs > 1 {
		w.game.Rewind(w.start)
	}
	w.oracle.depth, w.oracle.p, w.oracle.breadth = 0, 1, 1
	w.oracle.waiting = append(w.oracle.waiting[:0], w.Answers...)
	return w.game.Apply(w.order)
}

func (w *oddsWalk) tally(p float64) {
	var buffer [8]Loss
	losses := buffer[:0]
	for u := range Unit(w.real.UnitCount()) {
		if int(u) < w.game.UnitCount() && w.game.HP(u) < w.real.HP(u) && w.real.Known(u) != Hidden {
			losses = append(losses, Loss{u, w.real.HP(u) - w.game.HP(u)})
		}
	}
	w.odds.add(p, w.game.outcomeName(), losses)
	w.odds.Traces++
	if w.Visit != nil {
		w.Visit(w.game, p)
	}
}

// oracle stands in for dice and players. It walks the tree of chances depth first, or samples it.
type oracle struct {
	path  []fork
	depth int
	runs  int
	// p is the probability of the path so far, and breadth the product of its forks' widths.
	p, breadth float64
	// Past the widest breadth there are far too many paths. It samples from there on, even in
	// mid-path, since always taking the first branch would never get out of "roll again on a 1".
	widest float64

	sampling bool
	luck     uint64
	// strata, unless 0, is the number of runs over which every chance is spread evenly. runs says which this is.
	strata int

	prefer           Preferences
	asked            []Question
	waiting, assumed []string
	taken            map[string]bool
	// faces is how many results the last chance had, if they were equally likely.
	faces int
}

// fork is a chance among n branches, equally likely unless it has weights.
type fork struct {
	n, taken int
	weights  []int
}

// skipEmpty moves on to a branch that can happen, and reports whether there is one.
func (f *fork) skipEmpty() bool {
	for f.taken < f.n && f.weights != nil && f.weights[f.taken] == 0 {
		f.taken++
	}
	return f.taken < f.n
}

func (o *oracle) pick(n int, weights []int) int {
	if o.strata > 0 {
		return o.pickEvenly(n, weights)
	}
	o.breadth *= float64(n)
	if o.sampling = o.sampling || o.breadth > o.widest; o.sampling {
		o.luck = Mix(o.luck, 0)
		if weights == nil {
			return Below(o.luck, n)
		}
		return weighted(Below(o.luck, sum(weights)), weights)
	}
	if o.depth == len(o.path) {
		o.path = append(o.path, fork{n: n, weights: weights})
		o.path[o.depth].skipEmpty()
	}
	taken := o.path[o.depth].taken
	o.depth++
	if weights == nil {
		o.p /= float64(n)
	} else {
		o.p = o.p * float64(weights[taken]) / float64(sum(weights))
	}
	return taken
}

func (o *oracle) advance() bool {
	for ; len(o.path) > 0; o.path = o.path[:len(o.path)-1] {
		last := &o.path[len(o.path)-1]
		if last.taken++; last.skipEmpty() {
			return true
		}
	}
	return false
}

func (o *oracle) answer(g *Game, q *Question) int {
	if o.strata == 0 && !slices.ContainsFunc(o.asked, func(known Question) bool { return known.Name == q.Name && known.Side == q.Side }) {
		o.asked = append(o.asked, *q)
	}
	for i, answer := range o.waiting {
		if n := ident.IndexFunc(q.Options, answer, g.Word); n >= 0 {
			o.waiting, o.taken[answer] = slices.Delete(o.waiting, i, i+1), true
			return n
		}
	}
	for _, liked := range o.prefer[q.Name] {
		if n := slices.IndexFunc(q.Options, liked.Equal); n >= 0 && q.Side == g.Phasing() {
			return n
		}
	}
	if o.strata > 0 {
		return 0
	}
	if note := fmt.Sprintf("%s = %s", q.Name, g.Word(q.Options[0])); !slices.Contains(o.assumed, note) {
		o.assumed = append(o.assumed, note)
	}
	return 0
}
