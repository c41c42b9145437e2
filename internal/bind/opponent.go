package bind

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/manifest"
	"github.com/sandtable/sandtable/internal/sandbox"
	"github.com/sandtable/sandtable/internal/words/ident"
	"github.com/sandtable/sandtable/internal/words/suggest"
)

type opponentDef struct {
	name string
	mod  *Mod
	rule *rule
}

func (r registrar) opponent(a args) {
	name := a.at(1).word()
	origin := r.origin(r.mod, name)
	index := func(name string) int {
		return ident.IndexFunc(r.opponents, name, func(def *opponentDef) string { return def.name })
	}
	// A mod keeps the opponent that is named after it. A renamed copy of that mod then goes by its new name.
	if i := index(name); i >= 0 && r.opponents[i].mod != r.mod.Mod {
		if other := r.opponents[i]; other.mod.Name == name {
			name = r.mod.Name
		} else if r.mod.Name == name && index(other.mod.Name) < 0 {
			other.name = other.mod.Name
		}
	}
	if i := index(name); i >= 0 {
		r.note(&kernel.Fault{Origin: origin, Message: fmt.Sprintf("the opponent %q is defined twice: here and at %s; rename one",
			name, r.opponents[i].rule.origin.Where())})
		return
	}
	r.opponents = append(r.opponents, &opponentDef{name, r.mod.Mod, r.newRule(a.at(2), opponentSteps, origin, "ai")})
}

// Opponents lists the names of the opponents that the loaded mods define.
func (p *Program) Opponents() []string {
	var names []string
	for _, def := range p.opponents {
		names = append(names, def.name)
	}
	return names
}

// DefaultOpponent is the best stock opponent that plays this ruleset.
func (p *Program) DefaultOpponent() string {
	for _, name := range stockOpponents {
		if slices.ContainsFunc(p.opponents, func(def *opponentDef) bool { return ident.Same(def.name, name) || def.mod.Name == name }) {
			return name
		}
	}
	return stockOpponents[len(stockOpponents)-1]
}

// findOpponent takes an opponent's name, or the name or folder of a mod, which stands for its first.
func (p *Program) findOpponent(name string) *opponentDef {
	for _, matches := range []func(*opponentDef) bool{
		func(def *opponentDef) bool { return ident.Same(def.name, name) },
		func(def *opponentDef) bool { return ident.Same(def.mod.Name, name) },
		func(def *opponentDef) bool {
			folder, _ := filepath.Abs(name)
			dir, _ := filepath.Abs(def.mod.Dir)
			return def.mod.Dir != "" && (dir == folder || manifest.IsZip(folder) && strings.HasPrefix(dir, folder+string(filepath.Separator)))
		},
	} {
		if i := slices.IndexFunc(p.opponents, matches); i >= 0 {
			return p.opponents[i]
		}
	}
	return nil
}

func (p *Program) noOpponent(name string) error {
	return fmt.Errorf("there is no opponent %q for this game%s", name, suggest.HintOrList(name, p.Opponents()))
}

// Opponent plays one side of one game.
type Opponent struct {
	def    *opponentDef
	seed   uint64
	memory *lua.LTable
	dice   privateDice
	list   orderList

	// given counts its orders in this spell.
	spell kernel.Spell
	given int
}

// maxOrdersInAGo is for a game of a few units. Each unit adds ten.
const maxOrdersInAGo = 1000

// maxMemory bounds an opponent's memory. Any handle counts as a copy of the game, since it may keep one alive.
const (
	maxMemory      = 64 << 20
	bytesPerHandle = 4 << 10
)

// Opponent seats an opponent. Its dice owe nothing to the game's but the seed that it is given here.
func (p *Program) Opponent(name string, seed uint64) (*Opponent, error) {
	def := p.findOpponent(name)
	if def == nil {
		return nil, p.noOpponent(name)
	}
	return &Opponent{def: def, seed: kernel.Mix(^seed, 0), memory: p.table()}, nil
}

// Name is what rules.ai called it.
func (o *Opponent) Name() string { return o.def.name }

// Forget clears its memory, as is due after an undo or a load.
func (o *Opponent) Forget() { o.memory, o.given = o.def.rule.p.table(), 0 }

// Listed is the number of legal orders, if the last Choose had to list them all.
func (o *Opponent) Listed() (n int, ok bool) { return len(o.list.orders), o.list.listed }

// Choose gives a legal order for the side to act, as the game itself takes it, and changes nothing.
func (o *Opponent) Choose(seen kernel.View) (order kernel.Order, err error) {
	g := kernel.Known(seen)
	if g.Over() {
		return order, errors.New("the game is over")
	}
	r := o.def.rule
	if o.spell != g.Spell() {
		o.spell, o.given = g.Spell(), 0
	}
	if o.given++; o.given > maxOrdersInAGo+10*g.UnitCount() {
		o.given = 0
		return order, o.blame("gave more than %d orders in one go; it must return `end` when it has nothing useful left", maxOrdersInAGo)
	}
	o.dice = privateDice{seed: kernel.Mix(kernel.Mix(o.seed, uint64(g.ToAct())), uint64(g.Steps()))}
	r.p.dice = &o.dice
	err = g.Guard(func() { order = o.think(g) })
	r.p.dice = nil
	if err != nil {
		return order, err
	}
	return seen.Real(order), nil
}

func (o *Opponent) blame(format string, values ...any) error {
	return &kernel.Fault{Origin: o.def.rule.origin, Message: "the opponent " + o.def.name + " " + fmt.Sprintf(format, values...)}
}

func (o *Opponent) think(g *kernel.Game) kernel.Order {
	p := o.def.rule.p
	v := p.view(g)
	p.prices.fn = nil // or its budget would depend on the choice before
	o.list = orderList{view: v, version: g.Version(), side: g.ToAct(), orders: p.opponentsOrders}
	p.adopt(&o.list.LUserData, &o.list)
	got, _ := o.def.rule.call(nil, v.self(), &o.list.LUserData, o.memory)
	p.opponentsOrders = o.list.orders
	if (o.memory.Len() > 0 || sandbox.HasFields(o.memory)) && p.vm.Outweighs(o.memory, maxMemory, bytesPerHandle+64*g.UnitCount()) {
		o.Forget()
		panic(o.blame("keeps more than %d MiB in its memory; does it add to it at every order?", maxMemory>>20))
	}
	var order kernel.Order
	if h, ok := as[*orderHandle](got); ok && !g.SharesOrders(h.view.g) {
		got = lua.LString(h.String())
	}
	if h, ok := as[*orderHandle](got); ok {
		if order = h.call.Order; h.legalIn == g.Version() && h.view == v {
			return order
		}
	} else if text, ok := got.(lua.LString); ok {
		var err error
		if order, err = g.Parse(string(text)); err != nil {
			panic(o.blame("returned %s, which is no order: %v", describe(got), err))
		}
	} else {
		panic(o.blame("returned %s; it must return one order, such as orders[1]", describe(got)))
	}
	if refusal := g.Judge(&kernel.Call{Order: order}, true); refusal != nil {
		panic(o.blame("returned an order that is refused: %v", refusal))
	}
	return order
}

// print leaves out what rules print in the games that an opponent only imagines, which may be thousands.
func (p *Program) print(line string) {
	imagined := p.dice != nil && p.ruling != nil && p.ruling.Quiet && p.ruling.InARule()
	if p.host.Print != nil && !imagined {
		p.host.Print(line)
	}
}

// privateDice are an opponent's or the console's own.
type privateDice struct{ seed, used uint64 }

func (d *privateDice) next() uint64 {
	d.used += 2
	return kernel.Mix(d.seed, d.used)
}

// random backs math.random: a rule gets the game's dice, and an opponent its own.
func (p *Program) random(n int) int {
	switch {
	case p.ruling != nil:
		return p.ruling.Roll(n, "")
	case p.dice == nil:
		failf("math.random does not work while mods load, as every game must start from the same rules; use game:roll in rules.on(\"setup\", ...)")
	}
	return kernel.Below(p.dice.next(), n) + 1
}
