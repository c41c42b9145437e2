package bind

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/evaluate"
	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

var (
	modelKeys   = []string{"weights", "arms", "heft", "objectives", "scored", "errands", "point", "swing", "gauges", "attacks", "surcharges", "stationary"}
	armKeys     = []string{"blows", "threats", "against", "cover", "sides", "styles", "pace", "straight", "run"}
	styleKeys   = []string{"order", "blows", "arcs", "aspect"}
	errandKeys  = []string{"side", "type", "at", "worth"}
	outlookKeys = []string{"side", "next", "goes", "enemy_goes", "lures", "hunt", "vital", "caution"}
)

// weightsByName points into w.
func weightsByName(w *evaluate.Weights) map[string]*float64 {
	return map[string]*float64{
		"victory": &w.Victory, "unit": &w.Unit, "blow": &w.Blow, "harmless": &w.Harmless, "reserve": &w.Reserve, "future": &w.Future,
		"gauge": &w.Gauge, "threat": &w.Threat, "exposure": &w.Exposure, "chance": &w.Chance, "vital": &w.Vital, "quarry": &w.Quarry, "margin": &w.Margin, "doom": &w.Doom, "isolation": &w.Isolation,
		"nearness": &w.Nearness, "inertia": &w.Inertia, "certainty": &w.Certainty, "walk_in": &w.WalkIn, "garrison": &w.Garrison, "frailty": &w.Frailty, "spread": &w.Spread,
		"lure": &w.Lure, "aim": &w.Aim, "company": &w.Company, "facing": &w.Facing, "brink": &w.Brink,
	}
}

func (o operand) finiteOr(otherwise float64) float64 {
	n := o.numberOr(otherwise)
	if n < -kernel.MaxInt || n > kernel.MaxInt {
		o.wrong("a number within a billion")
	}
	return n
}

func (o operand) positiveOr(otherwise float64) float64 {
	const least = 1e-6 // it is divided by
	n := o.finiteOr(otherwise)
	if n < least {
		o.wrong("a number above 0")
	}
	return n
}

func (p *Program) numbersOf(o operand) (numbers []float64) {
	for _, item := range p.itemsOf(o) {
		numbers = append(numbers, max(item.finiteOr(0), 0))
	}
	return numbers
}

// factors reads a table of numbers by name.
func factors[K comparable](o operand, key func(name operand) K) map[K]float64 {
	read := map[K]float64{}
	o.each(func(field operand) { read[key(field.with(lua.LString(field.key)))] = field.finiteOr(1) })
	return read
}

func (p *Program) typeOf(name operand) *kernel.UnitType {
	return named(name, "unit type", p.rules.Type, p.rules.TypeNames)
}

func (v *view) modelOf(o operand) *evaluate.Model {
	p := v.p
	if m := p.models[o.table()]; m != nil {
		return m
	}
	s := o.spec(modelKeys...)
	m := &evaluate.Model{
		Weights: evaluate.DefaultWeights, Arms: map[*kernel.UnitType]*evaluate.Arm{}, Heft: map[string]float64{},
		Scored: s.get("scored").flag(), Point: s.get("point").finiteOr(1), Swing: max(s.get("swing").finiteOr(0), 0),
		Gauges: factors(s.get("gauges"), operand.text), Attacks: max(s.get("attacks").integerOr(4), 1),
	}
	m.Surcharges = factors(s.get("surcharges"), p.actionOf)
	m.Stationary = map[*kernel.Action]bool{}
	for _, verb := range p.itemsOf(s.get("stationary")) {
		m.Stationary[p.actionOf(verb)] = true
	}
	weights := weightsByName(&m.Weights)
	s.get("weights").spec(sortedKeys(weights)...).each(func(field operand) {
		if *weights[field.key] = field.finiteOr(0); slices.Contains([]string{"nearness", "inertia", "spread"}, field.key) {
			field.positiveOr(0)
		}
	})
	s.get("arms").each(func(field operand) { m.Arms[p.typeOf(field.with(lua.LString(field.key)))] = p.armOf(field) })
	s.get("heft").each(func(field operand) { m.Heft[field.key] = field.positiveOr(1) })
	for n, objective := range p.itemsOf(s.get("objectives")) {
		if n == len(p.rules.Objectives) {
			failf("%s: objectives is longer than the scenario's list of them, which has %d", o.function, n)
		}
		var points [kernel.MaxSides]float64
		objective.each(func(field operand) { points[p.sideOf(field.with(lua.LString(field.key)))] = field.finiteOr(0) })
		m.Objectives = append(m.Objectives, points)
	}
	for _, item := range p.itemsOf(s.get("errands")) {
		errand := item.spec(errandKeys...)
		m.Errands = append(m.Errands, evaluate.Errand{
			Side: p.sideOf(errand.get("side")), Type: p.typeOf(errand.get("type")), At: v.placeOf(errand.get("at")), Worth: errand.get("worth").positiveOr(1),
		})
	}
	if p.vm.IsFrozen(o.table()) {
		if p.models == nil {
			p.models = map[*lua.LTable]*evaluate.Model{}
		}
		p.models[o.table()] = m
	}
	return m
}

func (p *Program) armOf(o operand) *evaluate.Arm {
	s := o.spec(armKeys...)
	arm := &evaluate.Arm{
		Blows: p.numbersOf(s.get("blows")), Threats: p.numbersOf(s.get("threats")), Pace: max(s.get("pace").finiteOr(1), 0),
		Straight: s.get("straight").flag(), Run: s.get("run").flag(),
		Against: factors(s.get("against"), p.typeOf),
		Sides:   factors(s.get("sides"), p.sideOf),
		Cover: factors(s.get("cover"), func(name operand) *kernel.Terrain {
			n := slices.Index(p.rules.TerrainNames(), name.text())
			if n < 0 {
				failf("%s: there is no terrain %q%s", o.function, name.text(), suggest.HintOrList(name.text(), p.rules.TerrainNames()))
			}
			return p.rules.Terrain[n]
		}),
	}
	for _, item := range p.itemsOf(s.get("styles")) {
		arm.Styles = append(arm.Styles, p.styleOf(item))
	}
	if arm.Threats == nil {
		arm.Threats = arm.Blows
	}
	return arm
}

func (p *Program) styleOf(o operand) evaluate.Style {
	s := o.spec(styleKeys...)
	style := evaluate.Style{Order: s.get("order").text(), Blows: p.numbersOf(s.get("blows")), Aspect: evaluate.Any}
	for _, arc := range p.itemsOf(s.get("arcs")) {
		style.Arcs = append(style.Arcs, arcWords[arc.choice(arcWords)])
	}
	if aspect, most := s.get("aspect"), len(p.rules.Board.Facings)/2; !aspect.absent() {
		if style.Aspect = aspect.integer(); style.Aspect < 0 || style.Aspect > most {
			aspect.wrong(fmt.Sprintf("from 0 to %d, which is half of the map's facings", most))
		}
	}
	return style
}

func (v *view) outlookOf(o operand) evaluate.Outlook {
	s, left := o.spec(outlookKeys...), v.p.rules.Turns-v.g.Turn()
	outlook := evaluate.Outlook{
		Side: v.g.ToAct(), Next: s.get("next").flag(), Hunt: s.get("hunt").flag(), Caution: s.get("caution").finiteOr(1), Vitals: map[string]bool{},
		Goes: [2]int{max(s.get("goes").integerOr(left), 0), max(s.get("enemy_goes").integerOr(left+1), 0)},
	}
	if side := s.get("side"); !side.absent() {
		outlook.Side = v.p.sideOf(side)
	}
	for _, lure := range v.p.itemsOf(s.get("lures")) {
		outlook.Lures = append(outlook.Lures, v.placeOf(lure))
	}
	for _, id := range v.p.itemsOf(s.get("vital")) {
		outlook.Vitals[id.text()] = true
	}
	return outlook
}
