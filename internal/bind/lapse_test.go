package bind_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sandtable/sandtable/internal/kernel"
)

// raid is a stranger's action that takes no care: it moves, strikes twice, reads the target's ground and takes the objective.
const raid = `rules.action("raid", {
  args = { { name = "unit", pick = "friend" }, { name = "target", pick = "enemy" } },
  cost = 1,
  resolve = function(game, order)
    game:move(order.unit, "B1a")
    game:emit("closing", { unit = order.unit })
    pcall(game.damage, game, order.target, 1)
    game:log(order.target.at.terrain.name)
    game:damage(order.target, 1)
    game.objectives[1].owner = order.side
  end,
})
rules.on("after_action", "tell", function(game, event) game:log("lapsed: %s", event.order.lapsed) end)
local function once(event, body)
  rules.on(event, "hook", function(game, e) if e.cause ~= "hook" then body(game, e) end end, { verbs = "raid" })
end
local HOOK = { cause = "hook" }
`

func (b table) recorded(kind kernel.RecordKind) bool {
	return slices.ContainsFunc(b.g.Records(), func(r kernel.Record) bool { return r.Kind == kind })
}

func TestAHookLapsesAStrangersOrder(t *testing.T) {
	for _, c := range []struct{ event, deed, then string }{
		{"before_action", `game:remove("foy")`, `picton.hp == picton.max_hp`},
		{"before_action", `game:withdraw("foy")`, `foy.status == "reserve"`},
		{"before_action", `game:move("foy", "A3a")`, `foy.at == "A3a"`},
		{"before_action", `game:remove("picton")`, `foy.at == "A1a"`},
		{"before_action", `game:move("picton", "D1a")`, `foy.at == "A1a" and picton.hp == picton.max_hp`},
		{"moved", `game:damage("foy", 9)`, `picton.hp == picton.max_hp`},
		{"moved", `game:move("foy", "A3a", HOOK)`, `foy.at == "A3a" and picton.hp == picton.max_hp`},
		{"moved", `game:move("picton", "D1a", HOOK)`, `foy.at == "B1a" and picton.hp == picton.max_hp`},
		{"closing", `game:remove("foy")`, `picton.hp == picton.max_hp`},
		{"closing", `game:move("foy", "A3a")`, `picton.hp == picton.max_hp`},
		{"closing", `game:move("picton", "D1a")`, `picton.hp == picton.max_hp`},
		{"damaged", `game:remove("foy")`, `picton.hp == picton.max_hp - 1`},
		{"damaged", `game:move("picton", "D1a")`, `picton.hp == picton.max_hp - 1`},
		{"damaged", `game:remove("picton")`, `picton.status == "eliminated"`},
	} {
		t.Run(c.event+" "+c.deed, func(t *testing.T) {
			b := probe(raid + `once("` + c.event + `", function(game) ` + c.deed + ` end)`).play(t)
			b.give("raid foy picton")
			assert.True(t, b.recorded(kernel.Lapsed))
			assert.Contains(t, b.logged(), "lapsed: true")
			b.expect(c.then, `game.points == 3 and game.objectives[1].owner == nil`)
		})
	}
}

func TestAnOrdersOwnDoingsDoNotLapseIt(t *testing.T) {
	for name, rule := range map[string]string{
		"a bystander falls": `once("moved", function(game) game:remove("vivian") end)`,
		"a wound":           `once("moved", function(game) game:damage("foy", 1) end)`,
		"a replacement":     `rules.replace("raid", "run-up", function(game, order, original) game:move("foy", "A3a"); original() end)`,
		"a performed order": `rules.replace("raid", "run-up", function(game, order, original)
  assert(game:perform("step", { unit = order.unit })); original()
end)
rules.action("step", { args = { { name = "unit", pick = "friend" } }, resolve = function(game, order) game:move(order.unit, "A3a") end })`,
		"a rout at the last blow": `once("damaged", function(game, e) if e.unit.hp == e.unit.max_hp - 2 then game:remove(e.unit) end end)`,
	} {
		t.Run(name, func(t *testing.T) {
			b := probe(raid + rule).play(t)
			b.give("raid foy picton")
			assert.Contains(t, b.logged(), "lapsed: false")
			b.expect(`game.objectives[1].owner == "blue"`)
		})
	}
}

func TestLapsingExcusesNoOtherFailure(t *testing.T) {
	for rule, message := range map[string]string{
		`once("moved", function(game) game:remove("foy"); error("its own slip") end)`:                                                     "its own slip",
		`once("before_action", function(game) game:remove("foy") end) rules.on("after_action", "loop", function() while true do end end)`: "ran too long",
	} {
		b := probe(raid + rule).play(t)
		order, err := b.g.Parse("raid foy picton")
		require.NoError(t, err)
		require.ErrorContains(t, b.g.Apply(order), message)
		b.expect(`foy.at == "A1a" and game.points == 4`)
	}
}

func TestAHandlerOfTheOrdersOwnEventIsExcusedToo(t *testing.T) {
	b := probe(raid + `once("closing", function(game, e) game:move(e.unit, "B1b", { cause = "on" }); game:log(e.unit.at.name) end)
once("moved", function(game, e) if e.cause == "on" then game:remove(e.unit) end end)`).play(t)
	b.give("raid foy picton")
	assert.Equal(t, []string{"lapsed: true"}, b.logged())
}

func TestOneOfAGroupDropsOut(t *testing.T) {
	for least, hits := range map[string]string{"1": "1", "2": "0"} {
		b := probe(`rules.action("salvo", {
  args = { { name = "units", pick = "friends", min = ` + least + ` } },
  resolve = function(game, order) game:damage("picton", #order.units) end,
})
rules.on("before_action", "snipe", function(game) game:remove("foy") end)
rules.on("before_action", "tell", function(game, event) game:log(event.unit.id) end)`).play(t)
		b.give("salvo foy,pire")
		assert.Equal(t, least == "1", b.recorded(kernel.DroppedOut) && slices.Equal(b.logged(), []string{"pire"}))
		b.expect(`picton.max_hp - picton.hp == ` + hits)
	}
}

func TestAModsOwnEventHidesALaterOneOfTheEngines(t *testing.T) {
	const listen = `rules.on("rearranged", "tell", function(game) game:log("heard") end) `
	b := probe(listen).play(t)
	b.exec(`game:withdraw(foy)`)
	assert.Equal(t, []string{"heard"}, b.logged())

	b = probe(listen + poke(`game:emit("rearranged")`)).play(t)
	b.exec(`game:withdraw(foy)`)
	assert.Empty(t, b.logged())
	b.give("poke")
	assert.Equal(t, []string{"heard"}, b.logged())
}

func TestTheCostOfOneStep(t *testing.T) {
	files{}.play(t).expect(
		`game:step_cost(foy, foy, "A1b", "march") == 0 and game:step_cost(foy, foy, "B1", "march") == 1`,
		`game:step_cost(foy, "A1", "B2", "march") == 2 and game:step_cost(foy, "A1", "C1", "march") == nil`,
	)
}

func TestStepsFollowTheGroundAsItChangesWithinAnOrder(t *testing.T) {
	b := probe(poke(`for _, terrain in ipairs({ "woods", "open", "woods" }) do
		game:set_terrain("B2", terrain)
		game:log("%s", game:step_cost("pire", "A2", "B2", "march") .. " " .. game:steps("pire", "B2", "march"))
	end`)).play(t)
	b.give("poke")
	assert.Equal(t, []string{"2 2", "1 1", "2 2"}, b.logged())
}
