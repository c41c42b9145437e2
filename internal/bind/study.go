package bind

import (
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/evaluate"
)

// thinkingMethods serve opponents that look ahead.
var thinkingMethods = methods[*view]{
	"study":     (*view).study,
	"evaluator": (*view).evaluator,
}

// lore is what opponents have worked out from the rules alone. It lasts from game to game.
type lore struct {
	studies map[studyKey]study
	// models has those of the frozen tables that have been read as one.
	models           map[*lua.LTable]*evaluate.Model
	evaluatorMethods map[string]lua.LValue
}

type studyKey struct {
	code  *lua.FunctionProto
	topic string
}

// study is what a function found, with the locals that it had captured.
type study struct {
	captured []*lua.Upvalue
	found    lua.LValue
}

// maxStudies bounds what is frozen, and so kept for good. Past it a study is made afresh each time.
const maxStudies = 256

// study runs a function once for each topic. It can see nothing of the game in play, so that its answer is the same for all.
func (v *view) study(a args) int {
	p, fn := v.p, a.at(1).callable()
	key := studyKey{fn.Proto, a.at(2).textOr("")}
	v.mustThink(a)
	if made, ok := p.studies[key]; ok && slices.Equal(made.captured, fn.Upvalues) {
		return a.give(made.found)
	}
	if !p.vm.IsPure(fn) {
		failf("game:study: its function uses a local of the opponent's; define it at the top of a file, and pass what it needs as the topic")
	}
	outer := p.dice
	p.dice = &privateDice{seed: namedLuck}
	defer func() { p.dice = outer }()
	found, before := lua.LNil, p.vm.Steps()
	_ = v.imagine(a, func() error {
		start := p.rules.NewExperiment(p.dice.next())
		if err := start.Start(); err != nil {
			return err
		}
		p.ruling = nil
		err := start.Guard(func() {
			found, _ = p.vm.Call(fn, p.budget(opponentSteps, start), p.view(start).self(), lua.LString(key.topic))
		})
		// Another mod's rule may fail on a position that no game could reach, and that is no fault of its own.
		if p.isAnothersFault(err, fn) {
			return nil
		}
		return err
	})
	p.vm.Forgive(p.vm.Steps() - before) // or the choice that made it might differ from one that finds it made
	if p.vm.Outweighs(found, maxMemory/16, bytesPerHandle+64*v.g.UnitCount()) {
		failf("game:study: its function returned more than %d MiB", maxMemory/16>>20)
	}
	if len(p.studies) < maxStudies {
		if p.studies == nil {
			p.studies = map[studyKey]study{}
		}
		p.vm.Freeze(found)
		p.studies[key] = study{fn.Upvalues, found}
	}
	return a.give(found)
}

// isAnothersFault reports whether an error is laid to another mod than the one with a function.
func (p *Program) isAnothersFault(err error, fn *lua.LFunction) bool {
	var culprit, owner *Mod
	for _, f := range p.compiled() {
		if strings.HasPrefix(Blame(err), f.name+":") {
			culprit = f.mod
		}
		if f.name == fn.Proto.SourceName {
			owner = f.mod
		}
	}
	return culprit != nil && culprit != owner && !errors.Is(err, ErrInterrupted)
}
