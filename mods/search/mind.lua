-- One side's way of judging, for one decision.

local study = require("study")
local weights = require("weights")

local mind = {}

local MOST_LURES, MOST_STRANGERS = 12, 12

--- The level that the settings ask for.
---@param effort number what its width, plans and replays are multiplied by
---@return Level
local function level_wanted(effort)
  local level, scale = {}, math.sqrt(settings.positions / 1000)
  for name, n in pairs(weights.levels[settings.level]) do
    level[name] = n > 0 and math.max(math.floor(n * scale + 0.5), 1) or 0
  end
  level.samples, level.crux = math.max(level.samples, 6), math.max(level.crux, 6)
  level.width, level.plans, level.replays = effort * level.width, effort * level.plans, effort * level.replays
  return level
end

local LEVEL, LAST_LEVEL = level_wanted(1), level_wanted(2)
-- Where units follow each other for nothing, each counts as so many.
local IN_CONVOY = 3

---@class Mind
---@field side string
---@field lore Lore
---@field level Level
---@field planning boolean? whether strokes are played out. That costs more the more units move, and tells less until the end is in sight.
---@field closing boolean? whether plans run to the end of a small battle, and so are worth a harder look
---@field crowded boolean? whether the units are so many that plans are dear
---@field vital string[] the units, of any side, whose loss is defeat
---@field judge Evaluator
---@field luck integer the dice on which every order is tried, which makes close calls fairer
---@field clock Game whose budget is spent

--- The goes that a side has still to begin, if each has one in a turn.
---@param game Game
---@param side string
---@return integer
local function goes_left(game, side)
  for _, other in ipairs(game.sides) do
    if other.id == game.phasing then return game.turns - game.turn + (other.id == side and 0 or 1) end
    if other.id == side then break end
  end
  return game.turns - game.turn
end

--- The objectives that a side has yet to win, or all if it holds the better half; or, if there are none at all, some of its enemies.
---@param game Game
---@param side string
---@param lore Lore
---@return Place[] lures, boolean hunting
local function lures(game, side, lore)
  local places, all, objectives, any, lead = {}, {}, game.objectives, false, 0
  for n, points in ipairs(lore.model.objectives) do
    local enemy = game.sides[side].enemy
    lead = lead + (objectives[n].owner == side and points[side] or objectives[n].owner and -points[enemy] or 0)
    any = any or points[side] ~= 0 or points[enemy] ~= 0
    all[n] = objectives[n].at
    if objectives[n].owner ~= side and (points[side] > 0 or objectives[n].owner and points[enemy] > 0) then
      places[#places + 1] = objectives[n].at
    end
  end
  local enemies = any and {} or game:units({ enemy_of = side })
  for n = 1, math.min(#enemies, MOST_LURES) do
    places[n] = enemies[math.ceil(n * #enemies / math.min(#enemies, MOST_LURES))].zone
  end
  return lead > 0 and all or places, not any
end

--- The vital units that the study found, and any among those that have joined the battle since it began.
---@param game Game
---@param lore Lore
---@return string[]
local function vital_units(game, lore)
  local ids, strangers = {}, 0
  for _, unit in ipairs(game:units()) do
    local vital = lore.vital[unit.id]
    if vital == nil and not lore.wary and strangers < MOST_STRANGERS and unit.max_hp <= 2 and unit.known == "seen" then
      vital, strangers = study.is_vital(game, unit) and game:count({ side = unit.side }) > 1, strangers + 1
    end
    if vital then ids[#ids + 1] = unit.id end
  end
  return ids
end

--- How a side judges the positions that follow from one.
---@param m Mind
---@param game Game
---@param side string
---@param sober boolean? to count on no chance at the enemy's vital units, which a cheap reply leaves open too often
---@return Evaluator
function mind.judge(m, game, side, sober)
  local places, hunting = lures(game, side, m.lore)
  local enemy, vital = game.sides[side].enemy, sober and {} or m.vital
  for _, id in ipairs(sober and m.vital or {}) do
    if game:unit(id).side == side then vital[#vital + 1] = id end
  end
  local depth = game:count({ side = side }) / m.lore.model.attacks
  local caution = 1 + weights.play.thinness * math.min(math.max(1 - (depth - 1) / 2.5, 0), 1)
  return game:evaluator(m.lore.model, {
    side = side,
    next = game.phasing ~= side,
    goes = goes_left(game, side),
    enemy_goes = goes_left(game, enemy),
    lures = places,
    hunt = hunting,
    vital = vital,
    caution = caution * (hunting and game:standing(side).score < game:standing(enemy).score and weights.play.daring or 1),
  })
end

--- The mind of the side that is to act.
---@param game Game
---@return Mind
function mind.new(game)
  local lore = study.of(game)
  local m = { side = game.to_act, lore = lore, vital = vital_units(game, lore), luck = math.random(1e8), clock = game }
  local units = game:count({}) * (lore.convoys and IN_CONVOY or 1)
  m.planning = units <= LEVEL.planned or game.turn >= game.turns - 1 and units <= 4 * LEVEL.planned
  m.closing = units <= LEVEL.planned / 2 and game.turn == game.turns
  m.crowded = units > LEVEL.planned / 4 and not m.closing
  m.level, m.judge = m.closing and LAST_LEVEL or LEVEL, mind.judge(m, game, m.side)
  return m
end

--- The mind of whoever is to act in an imagined position.
---@param m Mind
---@param game Game
---@return Mind
function mind.other(m, game)
  local other = { side = game.to_act, lore = m.lore, level = m.level, vital = m.vital, luck = m.luck, clock = m.clock }
  other.judge = mind.judge(m, game, other.side)
  return other
end

---@class Step
---@field game Game one way in which some orders turn out
---@field luck number how much better than the mean that way is
---@field worth number the mean
---@field spent number the points that they spend
---@field error number? how far off the last order's mean may be
---@field hunting Unit? at a question: the vital unit's shield that its order attacks

--- Where thinking starts.
---@param m Mind
---@param game Game
---@return Step
function mind.start(m, game)
  return { game = game, luck = 0, worth = (m.judge:worth(game)), spent = 0 }
end

--- Tries one more order. Its worth is that of the mean result, whatever the dice do in the one that is played on from.
--- It gives nothing if the order is refused, or the budget is spent.
---@param m Mind
---@param from Step
---@param order Order|string
---@param samples integer?
---@param prefer table<string, any[]>? answers in place of the usual
---@return Step?
function mind.step(m, from, order, samples, prefer)
  if mind.is_spent(m) then return nil end
  local options = { samples = samples or m.level.samples, luck = m.luck, prefer = prefer or m.lore.habits.thrifty }
  local trial = m.judge:weigh(from.game, order, options)
  return trial and {
    game = trial.game, luck = from.luck + trial.worth - trial.mean, worth = trial.mean - from.luck, spent = from.spent + trial.spent,
    error = trial.error,
  } or nil
end

---@param step Step
---@param change number
local function revalue(step, change)
  step.worth, step.luck = step.worth + change, step.luck - change
end

--- How often to try a fight with an enemy.
---@param m Mind
---@param target Unit?
---@return integer samples, boolean? crucial
function mind.samples(m, target)
  local crucial = target and target.at and target.at.objective ~= nil
  return crucial and m.level.crux or m.level.samples, crucial
end

--- Tries an attack with some answers.
--- The less its samples agree, the more their mean is drawn to what was expected: or the luckiest would always seem the best.
---@param m Mind
---@param from Step
---@param idea Idea
---@param prefer table<string, any[]>?
---@return Step?
local function strike(m, from, idea, prefer)
  local step, play = mind.step(m, from, idea.order, mind.samples(m, idea.target), prefer), weights.play
  if step and step.error > 0 then
    local gain = step.worth - from.worth
    local doubt = step.error ^ 2 / (step.error ^ 2 + (play.surprise + math.abs(gain) / 2) ^ 2)
    revalue(step, doubt * (play.expected * idea.gain - gain))
  end
  if step and from.game.turn < from.game.turns then revalue(step, m.lore.drains[idea.order.verb] or 0) end
  return step
end

--- Tries an attack with the cheapest answers. If it moves the attacker, as by taking ground, it tries the others too.
--- For an objective it tries the hardest: as well or, if answers get only one look, instead.
---@param m Mind
---@param from Step
---@param idea Idea
---@return Step?
function mind.attack(m, from, idea)
  local actor, habits = idea.order.actors[1], m.lore.habits
  local hardest = habits.priced and select(2, mind.samples(m, idea.target)) and habits.hard or nil
  local step = strike(m, from, idea, m.level.rounds == 1 and hardest or nil)
  if step and step.error == 0 and actor and next(habits.otherwise) and step.game:unit(actor).at ~= actor.at then
    local other = strike(m, from, idea, habits.otherwise)
    return other and other.worth > step.worth and other or step
  end
  local hard = step and hardest and m.level.rounds > 1 and strike(m, from, idea, hardest)
  if step and hard and hard.worth - step.worth > weights.play.point * (hard.spent - step.spent) then return hard end
  return step
end

--- The vital unit on a unit's square, if there is one.
---@param m Mind
---@param unit Unit?
---@return Unit?
function mind.ward(m, unit)
  for _, friend in ipairs(unit and unit.at and unit.at.units or {}) do
    for _, id in ipairs(m.vital) do
      if friend.id == id then return friend end
    end
  end
end

--- Whether a position is still in the go in which another was.
---@param game Game
---@param before Game
---@return boolean
function mind.same_go(game, before)
  return not game.over and game.turn == before.turn and game.go == before.go
end

--- Ends a phase, after giving any orders without which it cannot be ended.
---@param m Mind
---@param step Step
---@return Step?
function mind.pass(m, step)
  local MOST_DUTIES = 20
  for _ = 1, MOST_DUTIES do
    local ended = mind.step(m, step, "end", 1)
    local duty = not (ended or mind.is_spent(m)) and (step.game:orders({ in_place = true })[1] or step.game:orders()[1])
    local after = duty and mind.step(m, step, duty, 2)
    if not after then return ended end
    step = after
  end
end

---@param m Mind
---@return boolean
function mind.is_spent(m)
  return m.clock:budget() == 0
end

return mind
