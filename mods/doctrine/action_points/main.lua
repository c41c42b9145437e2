-- Doctrine for action-points. It weighs what each use of a point is worth, and gives the best.
-- It remembers nothing, so a game that is saved and loaded plays on the same.

local answers = require("action_points/answers")
local attacks = require("action_points/attacks")
local command = require("action_points/command")
local coup = require("action_points/coup")
local manoeuvres = require("action_points/manoeuvres")
local novelties = require("novelties")
local plan = require("plan")
local staff = require("staff")
local W = require("action_points/weights")
local worth = require("action_points/worth")

local new_choice = staff.for_ruleset({
  harm = worth.harm,
  danger = worth.danger,
  targets = attacks.targets,
  attack = attacks.worth,
  offer_attacks = attacks.standing,
}, 0.1)

--- The free half of a combined order must come next, or it is lost.
--- After its attack, horse and guns draw out of danger, and foot that is not in a fight presses on.
---@param c Choice
---@return Order|false
local function free_half(c)
  local game = c.game
  local half = game.vars.free_order
  if half == "none" then return false end
  local units = {}
  for _, unit in ipairs(game.vars.free_for) do
    local done = half == "attack" and unit.attacked or half == "move" and unit.moved
    if unit.at and unit.fighting and not done then units[#units + 1] = unit end
  end
  local unit = units[1]
  if half == "attack" then
    attacks.standing(c, units)
  elseif unit and unit.arm ~= "infantry" then
    c.best = unit.arm == "artillery" and W.limber_up or c.best
    manoeuvres.draw_back(c, unit, 1)
    if not c.order and unit.arm == "artillery" then manoeuvres.advance(c, units) end
  elseif unit and (game:count({ enemy_of = c.side, near = unit }) == 0 or not unit.at.objective and game.turn > game.turns - W.endgame) then
    manoeuvres.advance(c, units)
  end
  return c.order
end

--- The units whose nation has a point left.
---@param c Choice
---@param search table
---@return Unit[]
local function with_points(c, search)
  local game = c.game
  local own = game:points_in(c.side)
  if own == game.points then
    search.ally = false
    return game:units(search)
  end
  local paid = {}
  for _, unit in ipairs(game:units(search)) do
    local ally = unit.ally
    if (ally and game:points_in(c.side, ally) or own) > 0 then paid[#paid + 1] = unit end
  end
  return paid
end

--- While the side has points in hand, any good use of one will do: the better ones will have their turn.
---@param c Choice
local function weigh_a_point(c)
  local game = c.game
  local troops = with_points(c, { side = c.side, fighting = true, attacked = false, used_point = false })
  local last = game.points == 1 or game:points_in(c.side) == 1
  local enough = last and math.huge or W.good_enough
  local quarry = game:units({ enemy_of = c.side, commander = true })[1]
  if quarry then coup.weigh(c, quarry) end
  manoeuvres.bring_on_reserves(c)
  attacks.standing(c, troops)
  novelties.weigh(c)
  staff.consult(c, "weighed")
  if c.best < enough then attacks.closing(c, troops, enough) end
  if c.best < W.before_marching * (last and W.last_point or 1) + W.late_marching * plan.lateness(game, W.endgame) then
    manoeuvres.advance(c, troops)
  end
  if c.order and not last then return end
  for _, unit in ipairs(c.best < 1 and troops or {}) do
    if unit.arm ~= "infantry" and not unit.moved then manoeuvres.draw_back(c, unit, W.draw_back) end
  end
  for _, general in ipairs((last or not c.order) and with_points(c, { side = c.side, arm = "general", moved = false }) or {}) do
    command.look_after(c, general)
  end
end

rules.ai("doctrine", function(game, orders)
  local c, question = new_choice(game), game.question
  c.price = worth.pricer(game)
  if question then return answers.choose(c, question, orders) end
  if free_half(c) then return c.order end
  c.best = 0.1
  if staff.consult(c, "first") then return c.order end
  if game.points > 0 then weigh_a_point(c) else staff.consult(c, "weighed") end
  return c.order or staff.consult(c, "last") or game:order("end")
end)
