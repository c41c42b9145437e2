// Package bind loads a scenario with its mods, and binds their Lua to the engine.
package bind

import (
	"embed"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/internal/manifest"
	"github.com/sandtable/sandtable/internal/sandbox"
	"github.com/sandtable/sandtable/internal/words/ident"
)

type (
	// Library is where names of mods and scenarios are looked up.
	Library = manifest.Library
	// Entry is a mod or a scenario in a Library.
	Entry = manifest.Entry
	// Source is the text of a mod or a scenario, as a save keeps it.
	Source = manifest.Source
	// Mod is a loaded mod or scenario.
	Mod = manifest.Mod
)

// Stubs holds the LuaLS stubs of the Lua API, with which an editor completes and checks a mod.
//
//go:embed stubs/*.lua
var Stubs embed.FS

// ErrInterrupted is in the chain of an error that Host.Interrupted caused.
var ErrInterrupted = sandbox.ErrInterrupted

// Blame is the "file:line" of a mod that an error is laid to, or "".
func Blame(err error) string {
	if fault, ok := errors.AsType[*kernel.Fault](err); ok && fault.Origin.File != "" {
		return fault.Origin.Where()
	}
	if broken, ok := errors.AsType[*sandbox.Error](err); ok && broken.File != "" {
		return kernel.Origin{File: broken.File, Line: broken.Line}.Where()
	}
	return ""
}

// stockOpponents are loaded wherever they fit. The first that does is the default.
var stockOpponents = []string{"doctrine", "search", "random"}

// Options says what to load.
type Options struct {
	Library Library
	// Scenario is a name, a folder or a .toml file.
	Scenario string
	// Mods, Without and Set are as on the command line.
	Mods, Without, Set []string
	// Opponents that no loaded mod defines are loaded as mods.
	Opponents []string
	// Stored, from a save, stands in for what is on disk.
	Stored []Source
	// Reserved lists the words that no verb may be.
	Reserved []string
	Host
}

// Host is the policy of whoever runs a Program.
type Host struct {
	// Print receives what Lua prints.
	Print func(line string)
	// Interrupted is polled while Lua runs.
	Interrupted func() bool
	// Profile times every hook.
	Profile bool
	// Logged is told of each game:log that is read, in a game with secrets.
	Logged func(g *kernel.Game, origin kernel.Origin, text string)
}

// Program is a scenario and its mods, loaded and frozen. It belongs to one goroutine; see Fork.
type Program struct {
	*library
	host  Host
	vm    *sandbox.VM
	rules *kernel.Rules

	mods         map[string]*loadedMod
	loading      bool
	faults       []error         // that did not stop their scripts
	faulty       map[string]bool // their files and lines
	opponents    []*opponentDef
	declarations map[[2]string][]declaration // of opponent mods, by function and name
	glossary     []Meaning
	remarks      []*rule
	checks       []*rule
	tactics      []*tactic // until they are sealed
	tacticList   *lua.LTable
	profiler     *profiler
	ruleFiles    []string // that registered something, in the order in which they first did
	aids
	constants
	appraisals

	// ruling is the game whose hook is running, or nil in an opponent's own code.
	ruling *kernel.Game
	// dice serve an opponent or the console.
	dice *privateDice
	lore
	// These are spare, to be used again.
	events      []*eventHandle
	searches    []*search
	spareOrders []kernel.Order
	// opponentsOrders is the buffer of whichever opponent is choosing.
	opponentsOrders []kernel.Order
}

// library is what the forks of a Program share.
type library struct {
	bundle   *manifest.Bundle
	reserved []string
	// foreign holds the variables of mods that the scenario knows of but that are not loaded.
	foreign func(on kernel.Scope, name string) bool

	mutex sync.Mutex
	files map[string]*file // by shown name
}

// Load finds, reads and runs a scenario and its mods.
func Load(options Options) (*Program, error) {
	p, err := load(options)
	if err != nil {
		if early := options.beforeOpponents(); len(early.Set) < len(options.Set) {
			p, _ = load(early)
		}
	}
	if p == nil {
		return nil, err
	}
	var missing []string
	for _, name := range options.Opponents {
		if p.findOpponent(name) == nil && !slices.Contains(options.Mods, name) {
			if _, _, err := options.Library.Open(name); err != nil && !strings.ContainsAny(name, `/\`) {
				return nil, p.noOpponent(name)
			}
			missing = append(missing, name)
		}
	}
	switch {
	case len(missing) > 0:
		options.Mods = slices.Concat(options.Mods, missing)
		return load(options)
	case err != nil:
		return nil, err
	}
	return p, nil
}

// beforeOpponents leaves out the settings of the mods that Opponents may bring in.
func (o Options) beforeOpponents() Options {
	o.Set = slices.DeleteFunc(slices.Clone(o.Set), func(setting string) bool {
		owner, _, _ := strings.Cut(setting, ".")
		return slices.ContainsFunc(o.Opponents, func(name string) bool {
			entry, _, err := o.Library.Open(name)
			return err == nil && ident.Same(entry.Name, strings.TrimSpace(owner))
		})
	})
	return o
}

func (o Options) request() manifest.Request {
	return manifest.Request{
		Library: o.Library, Scenario: o.Scenario, Mods: o.Mods, Optional: stockOpponents, Without: o.Without, Set: o.Set, Stored: o.Stored,
	}
}

func load(options Options) (*Program, error) {
	request := options.request()
	bundle, err := manifest.Resolve(request)
	if err != nil {
		return nil, err
	}
	defer compileAhead(bundle.Mods)()
	shared := &library{bundle: bundle, reserved: options.Reserved, files: map[string]*file{}}
	shared.foreign = foreignKeys(request, bundle)
	return shared.bind(options.Host)
}

// Fork loads the same mods again for another goroutine, from the text that was read the first time.
func (p *Program) Fork(host Host) (*Program, error) { return p.bind(host) }

func (l *library) bind(host Host) (*Program, error) {
	p, err := l.run(host)
	if err != nil {
		return nil, err
	}
	if err := p.seal(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Program) seal() error {
	vocabulary := p.vocabulary()
	vocabulary.Foreign = p.foreign
	if err := errors.Join(p.muster(p.rules), p.rules.Seal(vocabulary)); err != nil {
		return err
	}
	return p.sealTactics()
}

// run runs every mod's scripts and freezes Lua.
func (l *library) run(host Host) (*Program, error) {
	p := &Program{library: l, host: host, mods: map[string]*loadedMod{}, loading: true, faulty: map[string]bool{}, declarations: map[[2]string][]declaration{}}
	var err error
	p.vm, err = sandbox.New(sandbox.Options{
		Print: p.print, Interrupted: host.Interrupted, Random: p.random, Undefined: p.meantBy,
		FrozenHint: "keep what changes in play in a variable from rules.var, or in an opponent's memory",
	})
	if err != nil {
		return nil, err
	}
	if host.Profile {
		p.profiler = &profiler{}
	}
	p.rules = kernel.NewRules(scenarioOf(l.bundle))
	p.rules.Meter, p.rules.Aside = p.vm.ChargeOverall, p.vm.Aside
	p.makeConstants()
	for _, mod := range l.bundle.Mods {
		if err := p.runMod(mod); err != nil {
			// Later mods build on this one, so their errors would only echo its own.
			return nil, errors.Join(append(p.faults, err)...)
		}
	}
	p.loading = false
	p.vm.Freeze(p.roots...)
	return p, errors.Join(p.faults...)
}

// Rules is the rule set that the mods make up.
func (p *Program) Rules() *kernel.Rules { return p.rules }

// ScenarioID is the name of the scenario's folder or file.
func (p *Program) ScenarioID() string { return p.bundle.Scenario.ID }

// Mods lists the mods in load order, with the scenario last.
func (p *Program) Mods() []*Mod { return p.bundle.Mods }

// Sources is the text of everything loaded.
func (p *Program) Sources() []Source {
	var sources []Source
	for _, mod := range p.bundle.Mods {
		sources = append(sources, mod.Source())
	}
	return sources
}

// Changed lists the loaded files that now differ on disk.
func (p *Program) Changed() []string {
	var changed []string
	for _, mod := range p.bundle.Mods {
		changed = append(changed, mod.Changed()...)
	}
	return changed
}

// RunLua runs a plain Lua file in a fresh sandbox.
func RunLua(name, text string, out io.Writer) error { return sandbox.RunFile(name, text, out) }

// Work counts the steps that its Lua has taken so far.
func (p *Program) Work() int64 { return p.vm.Steps() }

// keep adds a value to those that are frozen when loading ends.
func (p *Program) keep(v lua.LValue) { p.roots = append(p.roots, v) }
