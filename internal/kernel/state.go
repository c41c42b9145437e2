package kernel

import "slices"

// state is everything that changes in play. A copy shares all but the units until it writes.
type state struct {
	units  []unit
	vars   [scopes]shared[Value] // but OnUnit: each unit has its own row
	ground shared[uint8]
	roads  shared[uint8] // by zone, a bit for each neighbour
	edges  shared[uint8] // by zone and way; empty if the rules have none
	owners shared[int]   // by objective
	drawn  shared[int]   // by bag item
	pools  shared[pool]
	points [MaxSides]int32
	rolls  shared[rollCount]
	// unshown counts, by bag item, those that were drawn in secret and have not been discarded.
	unshown   shared[int]
	sightings sightings
	baulked   []baulk

	// side has the phase, and phasing the go.
	turn, side, phasing, phase int
	goes                       goes
	// steps counts the finished orders and their answers.
	steps  int
	beaten [MaxSides]bool
	over   bool
	result Result
}

// shared is a slice that is copied by the first writer of each epoch.
type shared[T any] struct {
	items []T
	epoch uint64
}

func (s *shared[T]) own(epoch uint64) []T {
	if s.epoch != epoch {
		s.items, s.epoch = slices.Clone(s.items), epoch
	}
	return s.items
}

// pin gives an address that stands for the items as they are now. Whoever next writes will have to copy them.
func (s *shared[T]) pin() *T {
	if s.epoch = 0; len(s.items) == 0 {
		return nil
	}
	return &s.items[0]
}

// copyFrom reuses s's own slice of units. Whoever could write to from needs a new epoch afterwards.
func (s *state) copyFrom(from *state) {
	units := append(s.units[:0], from.units...)
	*s = *from
	s.units = units
}

// Game is one battle in progress.
type Game struct {
	// Quiet leaves out of Records all but orders, damage and eliminations.
	Quiet bool
	// Tracing adds to Records each hook that takes part in an order.
	Tracing bool
	// Uncached turns query caching off, which must change nothing but the speed.
	Uncached bool
	// Literal turns off the rulings that an EntryRuling marks, to give again an order that was played without them.
	Literal bool
	// Host is for the script binding. A clone starts without one.
	Host any

	rules *Rules
	state
	seed   uint64
	forced []Forced
	open   *openOrder

	// veil is nil in the real game. A guess is one that an opponent or Odds may play on. dealt counts the units that either began with.
	veil  *veil
	guess bool
	dealt int
	// peeked has a bit for each depth of rules at which a guess has been read.
	peeked uint64

	frame
	run     run
	driver  *driver
	records []Record

	epoch uint64
	// version changes with the state, and so tells stale cache entries from fresh ones.
	version uint64
	index   index
	caches
}

// Rules is the rule set that g is played under.
func (g *Game) Rules() *Rules { return g.rules }

// Seed is what the dice to come are made from. Never show it to an opponent.
func (g *Game) Seed() uint64 { return g.seed }

// Version differs whenever the position does, between two calls on one game.
func (g *Game) Version() uint64 { return g.version }

// Steps counts the orders and answers that led to this position.
func (g *Game) Steps() int {
	if g.open != nil {
		return g.steps + 1 + g.open.answers
	}
	return g.steps
}

// NewGame lays out the opening position. Call Start on it.
func (r *Rules) NewGame(seed uint64) *Game {
	g := &Game{rules: r, seed: seed}
	g.restore(&r.opening)
	return g
}

func (g *Game) restore(s *state) {
	g.copyFrom(s)
	g.epoch = g.rules.newEpoch()
	g.version++
	g.reindex()
}

// Clone is an independent game that plays on exactly as g would.
func (g *Game) Clone() *Game {
	c := &Game{
		Quiet: g.Quiet, Uncached: g.Uncached,
		rules: g.rules, seed: g.seed, forced: g.forced, open: g.open, veil: g.veil, guess: g.guess, dealt: g.dealt,
		epoch: g.rules.newEpoch(), version: 1, index: g.index.clone(),
	}
	c.copyFrom(&g.state)
	g.epoch = g.rules.newEpoch()
	return c
}

// Imagine is a clone that knows only what has been revealed: it has other dice,
// no forced values, and asks again for any answer that lies face down, unless the side that is asked gave it.
func (g *Game) Imagine(seed uint64) *Game {
	g = g.world(seed)
	c := g.Clone()
	c.Quiet, c.seed, c.forced = true, seed, nil
	if g.open != nil && g.open.faceDown > 0 {
		open := *g.open
		shown, asked := len(open.trace)-open.faceDown, g.rules.Sides[open.question.Side].ID
		own := slices.DeleteFunc(slices.Clone(open.trace[shown:]), func(e Entry) bool { return e.Side != asked })
		open.trace, open.faceDown = slices.Concat(open.trace[:shown], own), len(own)
		c.open = &open
	}
	return c
}

// Mark is a moment that its game can return to, any number of times.
type Mark struct {
	state  state
	seed   uint64
	forced []Forced
	open   *openOrder
}

// Mark remembers the present. Undo and redo are both a Rewind to one.
func (g *Game) Mark() *Mark {
	m := &Mark{seed: g.seed, forced: g.forced, open: g.open}
	m.state.copyFrom(&g.state)
	g.epoch = g.rules.newEpoch()
	return m
}

// Rewind returns to a Mark of a game under the same rules.
func (g *Game) Rewind(m *Mark) {
	g.restore(&m.state)
	g.seed, g.forced, g.open, g.records = m.seed, m.forced, m.open, g.records[:0]
}

// Reseed changes the dice to come, and nothing else.
func (g *Game) Reseed(seed uint64) { g.seed = seed }
