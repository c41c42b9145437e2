package bind

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/appraise"
	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/sandbox"
)

// appraisalMethods take a quick look at a position, and ask no veto.
var appraisalMethods = methods[*view]{
	"strikes":    (*view).strikes,
	"forces":     (*view).forces,
	"threat":     (*view).threat,
	"best_place": (*view).bestPlace,
}

// appraisals keeps what has been read from tables that cannot change.
type appraisals struct {
	blows   map[*lua.LTable]*appraise.Blows
	filters map[*lua.LTable]*kernel.Filter
	grounds map[*lua.LTable][]float64
	weights map[*lua.LTable][]float64
	// objectiveIn has, for each zone, one more than the index of its first objective.
	objectiveIn []int32
	// sparePositions is nil while it is on loan.
	sparePositions *appraise.Positions
	prices         prices
}

// readOnce reads a table afresh each time, unless it is frozen. The one reading of such a table is free,
// or the budget of a choice would depend on the choices before it.
func readOnce[T any](p *Program, known *map[*lua.LTable]T, o operand, read func(operand) T) T {
	t := o.table()
	value, ok := (*known)[t]
	if !ok {
		steps := p.vm.Steps()
		if value = read(o); p.vm.IsFrozen(t) {
			p.vm.Charge(int(steps - p.vm.Steps()))
			if *known == nil {
				*known = map[*lua.LTable]T{}
			}
			(*known)[t] = value
		}
	}
	return value
}

func (o operand) numberOr(otherwise float64) float64 {
	if o.absent() {
		return otherwise
	}
	n, ok := o.LValue.(lua.LNumber)
	if !ok || math.IsNaN(float64(n)) {
		o.wrong("a number")
	}
	return float64(n)
}

// boundFilter reads a filter in play. It gives nil for nil.
func (p *Program) boundFilter(o operand) *kernel.Filter {
	if o.absent() {
		return nil
	}
	return readOnce(p, &p.filters, o, func(o operand) *kernel.Filter {
		f := p.filterOf(o)
		p.vm.Charge(methodSteps * len(f.Tests))
		if err := p.rules.Bind(f); err != nil {
			failf("%s: %v", o.function, err)
		}
		return f
	})
}

func (p *Program) terrainField(o operand, name string) []kernel.Value {
	p.vm.Charge(len(p.rules.Terrain))
	values, err := p.rules.TerrainField(name)
	if err != nil {
		failf("%s: %v", o.function, err)
	}
	return values
}

var (
	blowKeys = []string{"name", "by", "against", "damage", "weight", "bonus", "within", "min_range", "range", "beyond", "measure", "sight", "cover", "arc", "run"}
	arcWords = []string{"front", "flank", "rear"}
)

func (p *Program) blowsOf(o operand) *appraise.Blows {
	return readOnce(p, &p.blows, o, func(o operand) *appraise.Blows {
		if sandbox.HasFields(o.table()) {
			o.wrong("a list of blows, each in its own { }")
		}
		blows := &appraise.Blows{}
		for _, item := range p.itemsOf(o) {
			b := p.blowOf(item.spec(blowKeys...))
			blows.List, blows.Within = append(blows.List, b), max(blows.Within, b.Within)
		}
		return blows
	})
}

func (p *Program) blowOf(s spec) appraise.Blow {
	p.vm.Charge(reachSteps)
	b := appraise.Blow{
		Name: s.get("name").textOr(""), By: p.boundFilter(s.get("by")), Against: p.boundFilter(s.get("against")),
		Weight: s.get("weight").numberOr(1), Bonus: s.get("bonus").numberOr(0),
		Within: min(s.get("within").count(), math.MaxInt16), Least: s.get("min_range").integerOr(0), Beyond: s.get("beyond").integerOr(0),
		Measure: kernel.Measure(s.get("measure").choiceOr(measureWords, 0)), Run: s.get("run").flag(),
	}
	if damage := s.get("damage"); damage.Type() == lua.LTString {
		b.Damage.Stat = p.statOf(damage)
	} else {
		b.Damage.Fixed = damage.numberOr(1)
	}
	if stat := s.get("range"); !stat.absent() {
		b.Range = p.statOf(stat)
	}
	if sight := s.get("sight"); !sight.absent() {
		b.Sight = named(sight, "sight", p.rules.Sight, p.rules.SightNames)
	}
	if arc := s.get("arc"); !arc.absent() {
		b.Arc = arcWords[arc.choice(arcWords)]
	}
	for _, field := range s.get("cover").texts() {
		if b.Covered == nil {
			b.Covered = make([]bool, len(p.rules.Terrain))
		}
		for i, value := range p.terrainField(s.operand, field) {
			b.Covered[i] = b.Covered[i] || value.IsSet()
		}
	}
	return b
}

// groundOf reads a weight for each field of terrain. A field that is no number counts 1 where it is set.
func (p *Program) groundOf(o operand) []float64 {
	return readOnce(p, &p.grounds, o, func(o operand) []float64 {
		worths := make([]float64, len(p.rules.Terrain))
		o.each(func(field operand) {
			weight := field.numberOr(0)
			for i, value := range p.terrainField(o, field.key) {
				if value.Kind() == kernel.KindInt {
					worths[i] += float64(weight * float64(value.Int()))
				} else if value.IsSet() {
					worths[i] += weight
				}
			}
		})
		return worths
	})
}

// prices has what one function has said of each unit in one position. An opponent asks for the same ones several times in a choice.
type prices struct {
	fn      *lua.LFunction
	view    *view
	version uint64
	of      []price
}

type price struct {
	perHP, kill float64
	asked, ok   bool
}

// worthOf makes each hp worth 1, if no function is given. One that is given must leave the game as it is.
func (v *view) worthOf(o operand) appraise.Worth {
	if o.absent() {
		return func(kernel.Unit) (float64, float64, bool) { return 1, 0, true }
	}
	fn, version, known := o.callable(), v.g.Version(), &v.p.prices
	current := func() bool { return known.fn == fn && known.view == v && known.version == version }
	return func(target kernel.Unit) (perHP, kill float64, ok bool) {
		if current() && known.of[target].asked {
			return known.of[target].perHP, known.of[target].kill, known.of[target].ok
		}
		first, second := v.p.vm.Call(fn, v.p.budget(querySteps, v.g), v.unit(target))
		v.mustNotChange(version, o.function)
		if ok = lua.LVAsBool(first); ok {
			result := operand{first, o.function, "what its function returns", 0}
			perHP, kill = result.numberOr(0), result.with(second).numberOr(0)
		}
		if !current() {
			*known = prices{fn, v, version, append(known.of[:0], make([]price, v.g.UnitCount())...)}
		}
		known.of[target] = price{perHP, kill, true, ok}
		return perHP, kill, ok
	}
}

// mustNotChange guards a look at the game against a rule that changes it meanwhile.
func (v *view) mustNotChange(version uint64, function string) {
	if v.g.Version() != version {
		failf("%s: the game has changed since it was asked; ask again", function)
	}
}

func (v *view) strikes(a args) int {
	var buffer [64]kernel.Unit
	units, version := buffer[:0], v.g.Version()
	if t, isList := a.any(1).(*lua.LTable); !isList || t.Len() > 0 || sandbox.HasFields(t) {
		units = v.unitsOf(units, a.at(1))
	}
	strikes := appraise.Rank(v.g, units, v.p.blowsOf(a.at(2)), v.worthOf(a.at(3)))
	v.p.vm.Charge(strikes.Work)
	return a.give(v.p.function(func(a args) int {
		v.mustNotChange(version, a.name)
		strikes.Work = methodSteps
		strike, worth, ok := strikes.Next(a.at(1).numberOr(math.Inf(-1)))
		if v.p.vm.Charge(strikes.Work); !ok {
			return a.give(lua.LNil)
		}
		return a.give(v.unit(strike.Unit), v.unit(strike.Target), v.blowName(strike.Blow), lua.LNumber(worth))
	}, a.name))
}

func (v *view) blowName(b *appraise.Blow) lua.LValue { return luaText(v.p.textValue(b.Name)) }

func (v *view) threat(a args) int {
	but, ignored := kernel.NoUnit, (*kernel.Filter)(nil)
	if a.any(4).Type() == lua.LTTable {
		ignored = v.p.boundFilter(a.at(4))
	} else if lua.LVAsBool(a.any(4)) {
		but = v.unitOf(a.at(4))
	}
	threat, work := appraise.Threat(v.g, v.unitOf(a.at(1)), v.placeOf(a.at(2)), v.p.blowsOf(a.at(3)), but, ignored)
	v.p.vm.Charge(2 * work)
	return a.give(lua.LNumber(threat))
}

func (v *view) forces(a args) int {
	weights := readOnce(v.p, &v.p.weights, a.at(3), func(o operand) (weights []float64) {
		for _, item := range v.p.itemsOf(o) {
			weights = append(weights, item.numberOr(0))
		}
		return weights
	})
	own, enemy, work := appraise.Forces(v.g, v.placeOf(a.at(1)), v.p.sideOf(a.at(2)), weights)
	v.p.vm.Charge(work)
	distance := func(f appraise.Force) lua.LValue {
		if f.Nearest < 0 {
			return lua.LNil
		}
		return integer(f.Nearest)
	}
	return a.give(lua.LNumber(own.Weight), lua.LNumber(enemy.Weight), distance(own), distance(enemy))
}

func (h *placeHandle) objective() lua.LValue {
	v := h.view
	if v.p.objectiveIn == nil {
		v.p.objectiveIn = make([]int32, v.board().Zones())
		for i, objective := range slices.Backward(v.p.rules.Objectives) {
			v.p.objectiveIn[v.board().Zone(objective.At)] = int32(i) + 1
		}
	}
	if n := v.p.objectiveIn[v.board().Zone(h.at)]; n > 0 {
		return v.objectiveHandles()[n-1]
	}
	return lua.LNil
}

var wantKeys = []string{"goal", "pull", "stand_off", "prizes", "ground", "company", "threats", "stake", "keep_off", "blows", "worth", "least", "rank"}

// wantsOf goes once through the table, as it is read afresh for every unit that might move.
func (v *view) wantsOf(o operand) (w appraise.Wants, least float64, rank int) {
	w.Goal, w.Pull, w.Stake, least, rank = kernel.Nowhere, 1, 1, math.Inf(-1), 1
	o.each(func(field operand) {
		switch set := field.LValue != lua.LFalse; {
		case !slices.Contains(wantKeys, field.key):
			o.spec(wantKeys...)
		case !set:
		case field.key == "goal":
			w.Goal = v.placeOf(field)
		case field.key == "pull":
			w.Pull = field.numberOr(0)
		case field.key == "stand_off":
			w.StandOff = field.count()
		case field.key == "prizes":
			for place, worth := range sandbox.Pairs(field.table()) {
				v.p.vm.Charge(methodSteps)
				w.Prizes = append(w.Prizes, appraise.Prize{Zone: v.board().Zone(v.placeOf(field.with(place))), Worth: field.with(worth).numberOr(0)})
			}
		case field.key == "ground":
			w.Ground = v.p.groundOf(field)
		case field.key == "company":
			w.Company = field.numberOr(0)
		case field.key == "threats":
			w.Threats = v.p.blowsOf(field)
		case field.key == "stake":
			w.Stake = max(field.numberOr(0), 0)
		case field.key == "keep_off":
			w.KeepOff = min(field.count(), math.MaxInt16)
		case field.key == "blows":
			w.Blows = v.p.blowsOf(field)
		case field.key == "worth":
			w.Worth = v.worthOf(field)
		case field.key == "least":
			least = field.numberOr(0)
		case field.key == "rank":
			rank = field.count()
		}
	})
	if w.Worth == nil {
		w.Worth = v.worthOf(o.with(lua.LNil))
	}
	return w, least, rank
}

func (v *view) bestPlace(a args) int {
	var buffer [8]kernel.Unit
	units, movement := v.unitsOf(buffer[:0], a.at(1)), v.movementOf(a.at(2))
	for _, u := range units {
		v.placeOf(a.at(1).with(v.unit(u))) // fails for one that is off the board
	}
	wants, least, rank := v.wantsOf(a.at(3))
	positions := v.p.sparePositions
	if v.p.sparePositions = nil; positions == nil {
		positions = &appraise.Positions{}
	}
	positions.Survey(v.g, units, movement, wants)
	best, gain, ok := positions.Next(least)
	for ; ok && rank > 1; rank-- {
		best, gain, ok = positions.Next(least)
	}
	v.p.vm.Charge(reachSteps + positions.Work)
	switch v.p.sparePositions = positions; {
	case !ok:
		return a.give(lua.LNil)
	case best.Blow == nil:
		return a.give(v.place(best.Square), lua.LNumber(gain))
	}
	return a.give(v.place(best.Square), lua.LNumber(gain), v.unit(best.Target), v.blowName(best.Blow))
}
