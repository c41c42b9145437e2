package bind

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"

	"github.com/sandtable/sandtable/internal/board"
	"github.com/sandtable/sandtable/internal/evaluate"
	"github.com/sandtable/sandtable/internal/kernel"
	"github.com/sandtable/sandtable/mods"
	"github.com/sandtable/sandtable/scenarios"
)

// topic is a set of names in the API, with the stubs' classes or aliases and the reference's headings that list them.
type topic struct {
	names             []string
	classes, headings string
}

func topics(t *testing.T) []topic {
	p, err := Load(Options{Library: Library{Mods: mods.FS(), Scenarios: scenarios.FS()}, Scenario: "skirmish"})
	require.NoError(t, err)
	g := p.rules.NewGame(1)
	require.NoError(t, g.Start())
	keys := func(expression string) []string {
		value, err := p.read(g, expression)
		require.NoError(t, err)
		return keysOf(value.(*lua.LTable))
	}
	odds := keys(`game:odds("end", { evaluate = function() return 0 end })`)
	p.rules.Action("move").Resolve = func(g *kernel.Game, _ *kernel.Call) {
		g.Choose(kernel.Question{Name: "sure", Options: kernel.Texts("yes", "no"), Prompt: "Sure?", Group: "doubts"})
	}
	orders, err := g.Orders(kernel.AllOrders)
	require.NoError(t, err)
	require.NoError(t, g.Apply(orders[0]))
	return []topic{
		{keysOf(p.rulesTable(p.mods["skirmish"])), "Rules", "`rules`"},
		{varKeys, "VarSpec", "Variables"},
		{statKeys, "StatSpec", "Worked-out stats"},
		{helpKeys, "HelpOptions", "Help for players"},
		{actionKeys, "ActionSpec", "Actions"},
		{argKeys, "ArgSpec", "Arguments"},
		{phaseKeys, "PhaseSpec", "Phases"},
		{phasePlaceKeys, "PhasePlace", ""},
		{movementKeys, "MovementSpec", "Movement"},
		{haltKeys, "HaltSpec", "Halts"},
		{sightKeys, "SightSpec", "Sight"},
		{hookKeys[kernel.HookAllow], "RuleOptions|HookOptions", ""},
		{hookKeys[kernel.HookReplace], "RuleOptions|HookOptions", ""},
		{hookKeys[kernel.HookWaive], "RuleOptions|HookOptions|WaiveOptions", ""},
		{hookKeys[kernel.HookModify], "RuleOptions|HookOptions|WaiveOptions|ModifyOptions", "Options of a hook"},
		{hookKeys[kernel.HookOn], "RuleOptions|HookOptions|WaiveOptions|EventOptions", "Options of a hook"},
		{slices.Concat(kernel.Stages, kernel.EventStages), "Stage|EventStage", "Stages"},
		{kernel.EngineValues, "EngineValue", "Values"},
		{kernel.EngineEvents[:], "EngineEvent", "Events"},
		{kernel.Picks, "Pick", ""},
		{board.New(board.Layout{Width: 1, Height: 1, Split: 1, Grid: board.Grid{Diagonals: true}}).Facings, "Heading", ""},
		{scopeWords, "Scope", ""},
		{resetWords, "Reset", ""},
		{typeWords, "VarType", ""},
		{measureWords, "Measure", ""},
		{sortedKeys(gameFields), "", "Fields of the game"},
		{sortedKeys(readMethods), "", "Reading"},
		{sortedKeys(changeMethods), "", "Changing"},
		{sortedKeys(chanceMethods), "", "Dice, draws and questions"},
		{sortedKeys(orderMethods), "", "Orders from Lua"},
		{slices.Concat(sortedKeys(gameFields), sortedKeys(p.gameMethods)), "Game", ""},
		{sortedKeys(standingMethods), "", "Reading the standing"},
		{sortedKeys(appraisalMethods), "", "A quick look"},
		{blowKeys, "Blow", "Blows"},
		{wantKeys, "Wants", "What a unit wants of a place"},
		{tacticKeys, "TacticSpec", "Tactics"},
		{sortedKeys(thinkingMethods), "", "Thinking ahead"},
		{sortedKeys(evaluatorMethods), "Evaluator", "Methods"},
		{worthParts, "", "What a position is worth"},
		{modelKeys, "Model", "The model"},
		{armKeys, "Arm", "An arm"},
		{styleKeys, "Style", "A style"},
		{errandKeys, "Errand", ""},
		{sortedKeys(weightsByName(&evaluate.Weights{})), "Weights", "Weights"},
		{outlookKeys, "Outlook", "The outlook"},
		{weighKeys, "WeighOptions", "Options of weigh"},
		{trialKeys, "Trial", "A trial"},
		{shortlistKeys, "ShortlistOptions", "Options of a shortlist"},
		{shortlistKinds, "Shortlist", "A shortlist"},
		{ideaKeys, "Idea", ""},
		{bagKeys, "RuleOptions|BagOptions", "Bags"},
		{choiceKeys, "Choice", "Several choices at once"},
		{searchKeys, "Search", "Searches"},
		{arrangeKeys, "ArrangeOptions", "Arranging"},
		{blameKeys, "Blame", "Blame"},
		{spawnKeys, "SpawnSpec", "Spawning"},
		{ordersKeys, "OrderQuery", "Narrowing the orders"},
		{oddsKeys, "OddsOptions", "Options of the odds"},
		{odds, "Odds", "Odds"},
		{keys("game.question"), "Question", "Question"},
		{slices.Concat(kernel.NewRules(kernel.Scenario{}).VarNames(kernel.OnUnit), sortedKeys(unitFields), sortedKeys(unitMethods)), "Unit", "Unit"},
		{slices.Concat(sortedKeys(placeFields), sortedKeys(placeMethods)), "Place", "Place"},
		{sortedKeys(sideFields), "Side", "Side"},
		{sortedKeys(objectiveFields), "Objective", "Objective"},
		{sortedKeys(orderFields), "Order", "Order"},
		{sortedKeys(eventFields), "Event", "Event"},
	}
}

func readLines(t *testing.T, path string) []string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
}

func TestStubsMatchTheAPI(t *testing.T) {
	var (
		opening  = regexp.MustCompile(`^---@(?:class|alias) (\w+)`)
		field    = regexp.MustCompile(`^---@field (\w+)`)
		function = regexp.MustCompile(`^function (\w+)[.:](\w+)`)
		word     = regexp.MustCompile(`[ |]"([\w-]+)"`)
	)
	members, class := map[string][]string{}, ""
	for _, line := range readLines(t, "stubs/sandtable.lua") {
		if m := opening.FindStringSubmatch(line); m != nil {
			class = strings.ToLower(m[1])
		}
		if m := field.FindStringSubmatch(line); m != nil {
			members[class] = append(members[class], m[1])
		} else if m := function.FindStringSubmatch(line); m != nil {
			members[strings.ToLower(m[1])] = append(members[strings.ToLower(m[1])], m[2])
		} else if strings.HasPrefix(line, "---@alias") || strings.HasPrefix(line, "---|") {
			for _, m := range word.FindAllStringSubmatch(line, -1) {
				members[class] = append(members[class], m[1])
			}
		}
	}
	for _, topic := range topics(t) {
		var declared []string
		for class := range strings.SplitSeq(strings.ToLower(topic.classes), "|") {
			declared = append(declared, members[class]...)
		}
		if topic.classes != "" {
			assert.ElementsMatch(t, topic.names, declared, "%s in stubs/sandtable.lua", topic.classes)
		}
	}
}

func TestReferenceMatchesTheAPI(t *testing.T) {
	name := regexp.MustCompile("`(?:\\w+[.:])?(\\w+)[^`]*`")
	listed, heading := map[string][]string{}, ""
	for _, line := range slices.Concat(readLines(t, "../../docs/lua.md"), readLines(t, "../../docs/evaluator.md")) {
		if strings.HasPrefix(line, "#") {
			heading = strings.TrimLeft(line, "# ")
		} else if strings.HasPrefix(line, "|") {
			for _, m := range name.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
				listed[heading] = append(listed[heading], m[1])
			}
		}
	}
	for _, topic := range topics(t) {
		if topic.headings != "" {
			assert.ElementsMatch(t, topic.names, slices.Compact(listed[topic.headings]), "%q in docs/lua.md", topic.headings)
		}
	}
}
