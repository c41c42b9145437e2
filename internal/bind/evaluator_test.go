package bind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sandtable/sandtable/internal/bind"
	"github.com/sandtable/sandtable/internal/fieldtest"
)

// bare counts nothing but hp.
const bare = `local BARE = { unit = 0, blow = 0, harmless = 0, threat = 0, chance = 0, lure = 0, company = 0 }
local FOOT = { blows = { 0.5, 0.5, 0.5, 0.5, 0.5 } }
local function near(a, b) assert(math.abs(a - b) < 1e-9, a .. " is not " .. b) end
`

const facings = `rules.var("facing", { on = "unit", type = "string", choices = { "north", "east", "south", "west" } })`

func TestTheEvaluator(t *testing.T) {
	for name, c := range map[string]struct{ rules, body string }{
		"six samples are exact for a die": {"", `
			for luck = 1, 20 do
				local trial = game:evaluator({ weights = BARE }):weigh(game, "fire foy picton", { luck = luck })
				near(trial.mean, 0.5) near(trial.spent, 1) near(trial.error, 0)
			end`},
		"so are any more": {"", `
			for samples = 7, 13 do
				near(game:evaluator({ weights = BARE }):weigh(game, "fire foy picton", { samples = samples }).mean, 0.5)
			end`},
		"a blow at a garrison has a share of its objective": {"", `
			local held = game:suppose(function(copy) copy:move("picton", "B2a") end)
			local function gain(garrison)
				local model = { arms = { foot = FOOT }, objectives = { { blue = 3, red = 3 } }, weights = { garrison = garrison } }
				return held:evaluator(model):shortlist(held).attacks[1].gain
			end
			near(gain(1) - gain(0), (3 + 3) * 0.5 / 4)`},
		"a type that suffers more counts for less towards an objective": {"", `
			local function points(frailty)
				local arms = { foot = { blows = { 0, 1 }, against = { horse = 3 } }, horse = { blows = { 0, 1 } } }
				local model = { arms = arms, objectives = { { blue = 3, red = 3 } }, weights = { frailty = frailty } }
				local alone = game:suppose(function(copy) copy:remove("vivian") end)
				return select(2, alone:evaluator(model):worth(alone)).points
			end
			assert(points(1) < points(0))`},
		"a refusal has its reason": {"", `
			local trial, why = game:evaluator({}):weigh(game, "fire pire vivian")
			assert(not trial and why:find("range"), why)`},
		"preferred answers are given each time": {
			poke(`for _ = 1, 2 do game:damage("picton", game:choose("blue", "how", { 0, 1, 3 })) end`), `
			near(game:evaluator({ weights = BARE }):weigh(game, "poke", { prefer = { how = { 7, 1, 3 } } }).mean, 2)
			local odds = game:odds("poke", { prefer = { how = { 1 } } })
			assert(odds.outcomes[1].damage.picton == 2 and #odds.questions == 1 and odds.questions[1].name == "how")`},
		"the other side does not share them": {
			poke(`game:damage("picton", game:choose("blue", "how", { 0, 1 }) + 2 * game:choose("red", "how", { 0, 1 }))`), `
			near(game:evaluator({ weights = BARE }):weigh(game, "poke", { prefer = { how = { 1 } } }).mean, 1)
			assert(game:odds("poke", { prefer = { how = { 1 } } }).outcomes[1].damage.picton == 1)`},
		"a style needs its order and its aspect": {facings, `
			local function gain(facing, style)
				local field = game:suppose(function(copy) copy:unit("picton").facing = facing end)
				local styles = { { order = "fire", blows = { 1, 1, 1, 1, 1 } }, style }
				return field:evaluator({ weights = BARE, arms = { foot = { blows = FOOT.blows, styles = styles } } }):shortlist(field).attacks[1].gain
			end
			local behind = { order = "fire", aspect = 2, blows = { 3, 3, 3, 3, 3 } }
			near(gain("east", behind), 3) near(gain("north", behind), 1) near(gain("west", behind), 1)
			near(gain("east", { order = "move", blows = behind.blows }), 1)`},
		"aim is for a blow that bears": {facings, `
			local function stance(facing)
				local field = game:suppose(function(copy) copy:unit("foy").facing = facing end)
				local foot = { blows = FOOT.blows, styles = { { order = "fire", arcs = { "flank" }, blows = { 2, 2, 2, 2, 2 } } } }
				local weights = { unit = 0, blow = 0, facing = 0, company = 0, aim = 0.25 }
				return select(2, field:evaluator({ weights = weights, arms = { foot = foot } }):worth(field)).stance
			end
			near(stance("north"), 0.5) near(stance("east"), 0)`},
		"one side may strike harder with the same type": {"", `
			local function threat(sides)
				local weights = { unit = 0, blow = 0, harmless = 0, threat = 1, chance = 0, exposure = 0, isolation = 0 }
				local arms = { foot = { blows = { 1, 1, 1, 1, 1 }, sides = sides }, horse = { blows = {} } }
				return select(2, game:evaluator({ weights = weights, arms = arms }):worth(game)).threats
			end
			near(threat({ red = 0.5 }), -0.5) near(threat({ blue = 0.5 }), -1)`},
		"a hunter who seeks an angle is hardly drawn nearer once in range": {"", `
			local function pull(hunt, blows, aspect)
				local alone = game:suppose(function(copy) copy:remove("pire") end)
				local closer = alone:suppose(function(copy) copy:move("foy", "B1a") end)
				local foot = { blows = blows, styles = { { order = "fire", blows = blows, aspect = aspect } } }
				local evaluator = alone:evaluator({ weights = { lure = 1, unit = 0 }, arms = { foot = foot } }, { lures = { "C1" }, hunt = hunt })
				return select(2, evaluator:worth(closer)).stance - select(2, evaluator:worth(alone)).stance
			end
			local usual = pull(false, FOOT.blows, 2)
			near(pull(true, { 0, 1 }, 2), usual) near(pull(true, FOOT.blows, nil), usual)
			near(pull(true, FOOT.blows, 2), usual - 0.9 * 4)`},
		"a shortlist keeps to free orders, or to paid ones": {
			`rules.modify("cost", "gratis", function() return 0 end, { verbs = "fire" })`, `
			local evaluator = game:evaluator({ arms = { foot = FOOT } }, { lures = { "D3" } })
			local free, paid = evaluator:shortlist(game, { free = true }), evaluator:shortlist(game, { paid = true })
			assert(#free.attacks == 1 and #free.moves == 0 and #paid.attacks == 0 and #paid.moves > 0)`},
		"it reads the score and the gauges": {
			`rules.score("flags", function(_, side) return side == "blue" and 5 or 2 end)
			rules.gauge("panic", function(_, side) return side == "red" and 1 or 0, 2 end)`, `
			local _, parts = game:evaluator({ point = 2, gauges = { panic = -1 }, weights = { gauge = 8 } }):worth(game)
			near(parts.points, 6) near(parts.gauges, 1)`},
		"a gauge's limit is less of a risk as the goes run out": {
			`rules.gauge("panic", function(_, side) return side == "blue" and 1 or 0, 2 end)`, `
			local function gauges(goes, enemy_goes)
				local model = { gauges = { panic = -1 }, weights = { gauge = 0, brink = 64 } }
				return select(2, game:evaluator(model, { goes = goes, enemy_goes = enemy_goes }):worth(game)).gauges
			end
			near(gauges(15, 15), -64 / 2 ^ 5) near(gauges(5, 5), -64 / 2 ^ 9) near(gauges(0, 1), -64 / 2 ^ 27)`},
		"the reply is the enemy's best attacks, and no more": {"", `
			local weights = { unit = 0, blow = 0, harmless = 0, threat = 1, chance = 0, exposure = 0, isolation = 0 }
			local arms = { foot = { blows = { 1, 1, 1, 1, 1 } }, horse = { blows = {}, threats = {} } }
			near(select(2, game:evaluator({ weights = weights, arms = arms }):worth(game)).threats, -1)
			arms.horse = { blows = { 0, 2 }, threats = { 2, 2, 2, 2, 2, 2, 2 } }
			near(select(2, game:evaluator({ weights = weights, arms = arms, attacks = 1 }):worth(game)).threats, -2)
			near(select(2, game:evaluator({ weights = weights, arms = arms }):worth(game)).threats, -3)
			near(select(2, game:evaluator({ weights = weights, arms = arms }, { enemy_goes = 0 }):worth(game)).threats, 0)`},
		"a fighter in the way stops a run, and nothing else": {"", `
			local function threat(run, screen)
				local weights = { unit = 0, blow = 0, harmless = 0, threat = 1, chance = 0, exposure = 0, isolation = 0 }
				local horse = { blows = { 0, 0, 0, 1 }, threats = { 0, 1, 1, 1, 1, 1, 1 }, pace = 3, straight = true, run = run }
				local arms = { foot = { blows = { 1 }, threats = {} }, horse = horse }
				local field = game:suppose(function(copy)
					copy:remove("pire")
					copy:move("vivian", "D1a")
					copy:move("picton", screen)
				end)
				return select(2, field:evaluator({ weights = weights, arms = arms }):worth(field)).threats
			end
			near(threat(true, "D3a"), -1) near(threat(true, "B1a"), -0.1) near(threat(false, "B1a"), -1)`},
		"a mod has the last word": {`rules.modify("evaluation", "gloom", function(_, side, worth) return worth - #side end)`, `
			near(game:evaluator({ weights = BARE }):worth(game), -0.04)`},
		"a shortlist is legal, and keeps to what is asked": {"", `
			local evaluator = game:evaluator({ arms = { foot = FOOT } }, { lures = { "D3" } })
			local list = evaluator:shortlist(game, { wild = 5 })
			assert(#list.attacks == 1 and list.attacks[1].order == "fire foy picton" and #list.moves > 0 and #list.others == 5)
			for _, ideas in pairs(list) do
				for _, idea in ipairs(ideas) do assert(game:try(idea.order) and idea.cost == 1, idea.order.text) end
			end
			assert(#evaluator:shortlist(game, { free = true }).moves == 0)
			assert(#evaluator:shortlist(game, { units = "pire" }).attacks == 0)
			assert(#evaluator:shortlist(game:try("end")).moves == 0)`},
		"a study leaves the choice its budget": {`local function toil() for _ = 1, 8e6 do end return true end`, `
			for topic = 1, 4 do game:study(toil, tostring(topic)) end
			assert(game:budget() > 0.99, game:budget())`},
		"a study is made once, from the opening": {
			`local function look(opening, topic) return { topic, opening.turn, opening:unit("picton").hp } end`, `
			local later = game:suppose(function(copy) copy:damage("picton", 1) end)
			local found = later:study(look, "a")
			assert(found[1] == "a" and found[3] == 4 and game:study(look, "a") == found and game:study(look, "b") ~= found)`},
	} {
		_, err := probe(bare + c.rules + "\n" + opponent(c.body+"\nreturn \"end\"")).play(t).choose("broken")
		assert.NoError(t, err, name)
	}
}

func TestAMisusedEvaluator(t *testing.T) {
	for body, want := range map[string]string{
		`game:evaluator({ weights = { thraet = 1 } })`:                                          `did you mean "threat"?`,
		`game:evaluator({ weights = { nearness = 0 } })`:                                        "nearness must be a number above 0",
		`game:evaluator({ weights = { vital = 1 / 0 } })`:                                       "vital must be a number within a billion",
		`game:evaluator({ arms = { hors = {} } })`:                                              `did you mean "horse"?`,
		`game:evaluator({ arms = { foot = { blows = "x" } } })`:                                 "blows must be a number",
		`game:evaluator({ arms = { foot = { styles = { { order = "fire", aspect = 3 } } } } })`: "aspect must be from 0 to 2",
		`for n = 1, 1e9 do game:study(function() for _ = 1, 4e6 do end end, tostring(n)) end`:   "endless loop",
		`game:evaluator({ objectives = { {}, {} } })`:                                           "longer than the scenario's list",
		`game:evaluator({}):worth("end")`:                                                       "must be a game",
		`game:study(function() return game.turn end)`:                                           "uses a local of the opponent's",
		`game:study(function() return {} end).plan = 1`:                                         "cannot change",
		`game:study(function() while true do end end)`:                                          endless,
	} {
		_, err := probe(opponent(body)).play(t).choose("broken")
		assert.ErrorContains(t, err, want, body)
	}
}

func TestSearchPlaysLargeBattles(t *testing.T) {
	for _, size := range []struct {
		ruleset      string
		zones, units int
	}{{"action-points", 60, 600}, {"chit-draw", 256, 8}} {
		b := sit(t, bind.Options{Library: builtIns(), Scenario: fieldtest.Large(t, size.ruleset, size.zones, size.units)})
		order, err := b.choose("search")
		require.NoError(t, err, size)
		assert.NotEqual(t, "end", b.g.Format(order), size)
	}
}

// They are too many to try each against every other.
func TestSearchPlaysWithManyTypesOfUnit(t *testing.T) {
	const types = 24
	var units, kinds strings.Builder
	for n := range types {
		fmt.Fprintf(&units, "{ side = 'a', type = 't%[1]d', at = '%[2]c2' }, { side = 'b', type = 't%[1]d', at = '%[2]c7' },\n", n, 'A'+n)
		fmt.Fprintf(&kinds, "[unit_types.t%d]\nextends = %q\n", n, []string{"infantry", "light-cavalry", "foot-artillery"}[n%3])
	}
	scenario := fmt.Sprintf("ruleset = 'chit-draw'\nturns = 6\nsides = [{ id = 'a', baseline = 'north' }, { id = 'b', baseline = 'south' }]\n"+
		"units = [\n%s]\n%s[map]\nrows = '''\n%s'''\n", &units, &kinds, strings.Repeat(strings.Repeat(".", types)+"\n", 8))
	b := files{"field/scenario.toml": scenario}.play(t)
	order, err := b.choose("search")
	require.NoError(t, err)
	assert.NotEqual(t, "end", b.g.Format(order))
}

// Its ideas then outnumber the units.
func TestSearchPlansForAFewUnitsThatMoveTogether(t *testing.T) {
	b := sit(t, bind.Options{Library: builtIns(), Scenario: "../../bench/match/squadrons.toml"})
	for b.g.Turn() == 1 {
		order, err := b.choose("search")
		require.NoError(t, err)
		require.NoError(t, b.g.Apply(order))
	}
}

// Of two stragglers, one may pay for the signal. The other's move is free, and can wait to see what the guns do.
func TestSearchKeepsAFreeMoveUntilItHasFought(t *testing.T) {
	b := files{"field/scenario.toml": `ruleset = "chit-draw"
mods = ["fleet-action"]
sides = [{ id = "blue" }, { id = "red" }]
units = [
  { id = "hunter", side = "blue", type = "74-gun-ship", at = "I2", facing = "north-east", formation = "van" },
  { id = "slow", side = "blue", type = "74-gun-ship", at = "A1", facing = "east", formation = "van" },
  { id = "slower", side = "blue", type = "74-gun-ship", at = "A3", facing = "east", formation = "van" },
  { id = "chase", side = "red", type = "100-gun-ship", at = "L2", facing = "east" },
]
set.fleet-action = { open_sea = true }
[map]
facings = 8
rows = """
` + strings.Repeat(",,,,,,,,,,,,,,\n", 4) + `"""`}.play(t)
	var orders string
	for b.g.ToAct() == 0 {
		order, err := b.choose("search")
		require.NoError(t, err)
		orders += b.g.Format(order) + "; "
		require.NoError(t, b.g.Apply(order))
	}
	assert.Regexp(t, `broadside hunter chase; .*(sail|steer) slow`, orders)
}

// A game that is loaded in mid-go has a new opponent and, in a new program, a new study.
func TestSearchPlaysOnAlikeAfterALoad(t *testing.T) {
	options := bind.Options{Library: builtIns(), Scenario: "crossroads"}
	first, second := sit(t, options), sit(t, options)
	seated, err := first.p.Opponent("search", first.g.Seed())
	require.NoError(t, err)
	for step := range 16 {
		order, err := seated.Choose(first.g.View(first.g.ToAct()))
		require.NoError(t, err)
		text := first.g.Format(order)
		if step > 10 {
			again, err := second.choose("search")
			require.NoError(t, err)
			assert.Equal(t, text, second.g.Format(again))
		}
		first.give(text)
		second.give(text)
	}
}
