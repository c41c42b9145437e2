package kernel

import "fmt"

// caches hold answers that stay good until the game's version changes.
type caches struct {
	stats   []cachedStat
	reaches []*Reach
	groups  []cachedGroups
	lister  *lister
	// approved is the last order that was found legal, as an opponent's is just before it is given.
	approved approval
	views    []cachedView // by side
	// serial tells this game's verdicts from the others', once it has any.
	serial uint64
}

type approval struct {
	version uint64
	task
}

type cachedStat struct {
	version uint64
	value   Value
}

// Stat is a stat or variable of u with its modifiers applied.
func (g *Game) Stat(u Unit, v *Var) Value {
	if v.stored {
		return g.units[u].row.items[v.index]
	}
	return g.workOut(u, v)
}

func (g *Game) workOut(u Unit, v *Var) Value {
	if len(v.modifiers) == 0 {
		return g.Base(u, v)
	}
	slot := int(u)*g.rules.cachedStats + v.slot
	if slot >= len(g.stats) {
		g.stats = append(g.stats, make([]cachedStat, len(g.units)*g.rules.cachedStats-len(g.stats))...)
	}
	if cached := &g.stats[slot]; cached.version == g.version && !g.Uncached && !g.Tracing {
		return cached.value
	}
	// A stat is the same whichever order asks for it.
	asking := g.current
	g.current = nil
	value := g.modify(v.modifiers, u, g.Base(u, v), nil, nil)
	g.current = asking
	g.stats[slot] = cachedStat{g.version, value}
	return value
}

// Value passes base through the modifiers of name. Subject and context go to them as they are.
func (g *Game) Value(name string, subject any, base Value, context any) Value {
	return g.modify(g.rules.values[name], subject, base, context, nil)
}

// IsModified reports whether any hook modifies the value called name.
func (r *Rules) IsModified(name string) bool { return len(r.values[name]) > 0 }

// Change is one modifier's part in a value.
type Change struct {
	Origin   Origin
	Stage    string
	From, To Value
}

func (g *Game) modify(hooks []*Hook, subject any, value Value, context any, changes *[]Change) Value {
	for _, h := range hooks {
		// Only the base stage can give a stat to a unit that lacks it.
		if value.IsNil() && h.Stage > 0 {
			continue
		}
		g.enterQuery(&h.Origin) // before Where, whose stats may lead back here
		if !h.concerns(g, subject, value) {
			g.leaveQuery()
			continue
		}
		next := h.Modify(g, subject, value, context)
		g.leaveQuery()
		if !value.IsNil() && next.kind != value.kind {
			panic(faultAt(h.Origin, "%s was given %s for %s and returned %s; return the value, changed or not",
				h.Name(), value.kind, h.Subject, next.kind))
		}
		if changes != nil {
			*changes = append(*changes, Change{h.Origin, Stages[h.Stage], value, next})
		}
		if g.Tracing && !next.Equal(value) {
			g.traceHook(h, fmt.Sprintf("%s%s -> %s", g.about(subject), g.Word(value), g.Word(next)))
		}
		value = next
	}
	return value
}

func (g *Game) modifyNumber(hooks []*Hook, subject any, n int, context any) int {
	return g.modify(hooks, subject, Int(n), context, nil).Int()
}

// concerns applies a modifier's Verbs and Where. Where tests the modifier's own stat as it stands so far.
func (h *Hook) concerns(g *Game, subject any, soFar Value) bool {
	if c, ok := subject.(*Call); ok {
		return h.covers(g, c)
	}
	if g.bars(h.barred) || h.actions != nil && (g.current == nil || !h.actions[g.current.Action.index]) {
		return false
	}
	u, isUnit := subject.(Unit)
	if h.Where == nil || !isUnit {
		return h.Where == nil
	}
	for i := range h.Where.Tests {
		test, value := &h.Where.Tests[i], soFar
		if test.v != h.stat {
			value = g.Stat(u, test.v)
		}
		if !test.passes(value) {
			return false
		}
	}
	return true
}

func (g *Game) about(subject any) string {
	switch subject := subject.(type) {
	case Unit:
		return g.Info(subject).ID + " "
	case SideIndex:
		return g.rules.Sides[subject].ID + " "
	}
	return ""
}
