-- Attacks: from where a unit stands, or after a move that shares their point.
-- The engine ranks the blows by the most that each could be worth, and they are thought through until none can win.

local duties = require("action_points/duties")
local ground = require("action_points/ground")
local staff = require("staff")
local W = require("action_points/weights")
local worth = require("action_points/worth")

local attacks = {}

local HORSE, GUNS, FOOT = { arm = "cavalry" }, { arm = "artillery" }, { arm = "infantry" }
local TROOPS, GENERALS = { fighting = true }, { arm = "general" }

local CHARGE = {
  name = "charge", by = HORSE, damage = "charge_damage", min_range = 2, within = 6, range = "charge_range",
  run = true, sight = "doctrine-run",
}
local CANISTER = {
  name = "canister", by = GUNS, against = TROOPS, damage = "canister_damage", within = 2, range = "canister_range",
  sight = "line-of-fire", cover = "shelters",
}
local SHOT = {
  name = "shot", by = GUNS, against = TROOPS, damage = "far_fire_damage", weight = 0.5 * W.round_shot, within = 8, range = "fire_range",
}
local BAYONET = { name = "bayonet", by = FOOT, damage = "charge_damage", bonus = W.bayonet, within = 1, measure = "squares" }
local VOLLEY = { name = "muskets", by = FOOT, damage = "fire_damage", weight = 0.67, within = 1, measure = "squares" }
local LONG_VOLLEY = {
  name = "muskets", by = { arm = "infantry", far_fire_damage = true }, damage = "far_fire_damage", weight = 0.67,
  min_range = 2, within = 4, range = "fire_range", measure = "squares", sight = "line-of-fire",
}

local AT_HAND, FROM_AFAR = { CHARGE, CANISTER, BAYONET, VOLLEY, LONG_VOLLEY }, { SHOT }
local STANDING = { SHOT, unpack(AT_HAND) }
local AFTER_A_MOVE = { CHARGE, CANISTER, BAYONET, LONG_VOLLEY }

-- These stand for a move and then one of the blows above.
local UNMOVED_HORSE, UNMOVED_GUNS = { arm = "cavalry", moved = false }, { arm = "artillery", moved = false }
local UNMOVED_FOOT = { arm = "infantry", moved = false }
local CLOSING = {
  { name = "close", by = UNMOVED_HORSE, damage = "charge_damage", weight = 0.95, within = 4, range = "move", cover = "shelters" },
  {
    name = "close", by = UNMOVED_GUNS, against = TROOPS, damage = "canister_damage", weight = 0.95, within = 3, range = "move", beyond = 1,
    cover = "shelters",
  },
  { name = "close", by = UNMOVED_FOOT, damage = "charge_damage", bonus = W.bayonet, within = 2, range = "move" },
  { name = "close", by = UNMOVED_FOOT, against = { commander = true }, within = 3, range = "move", beyond = 1 },
  { name = "capture", by = { fighting = true, moved = false }, against = GENERALS, bonus = 0.01, within = 4, range = "move" },
}

-- What one round shot is usually worth at best: the last hp of a battery.
local BEST_SHOT = SHOT.weight * (W.guns + W.kill_guns)
local COVER = { blocks_fire = W.cover }
-- A prize that keeps a unit in its own zone.
local DUTY = 50
-- Rule 21 leaves infantry only its muskets against a higher class.
local OUTCLASSED = 0.1
local SHARED = W.danger_left

---@param game Game
---@param unit Unit
---@param target Unit
---@return boolean
local function futile(game, unit, target)
  local harmless = staff.harmless_to(game, target)
  return harmless ~= nil and unit:is(harmless)
end

--- What a charge is worth, less what it may cost to end up there, and to leave a general behind.
---@param c Choice
---@param rider Unit
---@param target Unit
---@param hp integer what the target has left
---@return number
local function charge_worth(c, rider, target, hp)
  local damage, general = rider.charge_damage, duties.general_with(target)
  local kills = damage >= hp
  if kills and general and general.commander then return worth.THE_COMMANDER end
  return worth.harm(c, target, damage, hp) - (kills and W.overkill * (damage - hp) or 0)
    - worth.danger(c, rider, target.at, kills and target) + SHARED * worth.danger(c, rider)
end

--- The order by which a unit would fire, and what that is worth once the scenario has had its say.
---@param c Choice
---@param unit Unit
---@param target Unit
---@return Order?, number
local function aim(c, unit, target)
  local game, terrain = c.game, target.at.terrain
  local lobbed = unit.howitzer_hit and (terrain.shelters or terrain.screens)
  local order = game:order("fire", { unit = unit, target = target, ammunition = lobbed and "howitzer" or "shot" })
  if not order then return nil, 0 end
  local damage = game:distance(unit, target, unit.measure) > 1 and unit.far_fire_damage or unit.fire_damage
  return order, worth.chance(game:value("to_hit", order, lobbed and unit.howitzer_hit or unit.hit)) * worth.harm(c, target, damage)
end

--- How each blow is thought through. `seen` notes what need not be looked at again.
---@type table<string, fun(c: Choice, unit: Unit, target: Unit, promise: number, seen: table)>
local THINK = {}

function THINK.charge(c, rider, target)
  local left = rider.move_left
  if left and c.game:distance(rider, target) > left or futile(c.game, rider, target) then return end
  local score = charge_worth(c, rider, target, target.hp)
  if score > c.best and (score >= worth.THE_COMMANDER / 2 or not duties.tied(c, rider)) then
    c:offer(score, "charge", { unit = rider, target = target })
  end
end

function THINK.canister(c, battery, target, promise)
  local score = promise - W.overkill * math.max(battery.canister_damage - target.hp, 0)
  c:offer(score, "fire", { unit = battery, target = target, ammunition = "canister" })
end

function THINK.shot(c, battery, target, _, seen)
  if seen[target] == battery.zone then return end
  local order, score = aim(c, battery, target)
  seen[target], score = order and battery.zone, score * W.round_shot
  if order and score > c.best then c.best, c.order = score, order end
end

function THINK.muskets(c, unit, target)
  local order, score = aim(c, unit, target)
  if order and score > c.best then c.best, c.order = score, order end
end

function THINK.bayonet(c, unit, target, promise)
  if not unit.post and worth.cornered(target) and not duties.rooted(c, unit) then promise = worth.harm(c, target, target.hp) + W.bayonet end
  c:offer(promise, "charge", { unit = unit, target = target })
end

function THINK.capture(c, unit, general, promise)
  if not general.commander then
    if duties.tied(c, unit) then return end
    promise = promise - math.max(worth.danger(c, unit, general.at) - worth.danger(c, unit), 0)
  end
  c:offer(promise, "move", { units = duties.alone(unit), place = general.at })
end

---@param c Choice
---@param score number
---@param units Unit[]
---@param place Place
---@return boolean
function attacks.move(c, score, units, place)
  return c:offer(score, "move", { units = units, place = place })
end

--- A unit moves to where it has its best blow: with its group if there is room, and else alone.
function THINK.close(c, unit, target, _, seen)
  local game, zone = c.game, unit.zone
  if seen[unit] or seen[zone] == unit.type then return end
  local on_foot = unit.arm == "infantry"
  if on_foot and game:distance(unit, target) > 1 then
    -- Those who hold sally out only for an objective, or against other arms.
    if unit.post or not (target.arm ~= "infantry" or target.at.objective or duties.attacking(c, unit)) then return end
  end
  if not on_foot and futile(game, unit, target) then return end
  seen[unit] = true
  local tied = duties.tied(c, unit)
  if tied and (not on_foot or duties.rooted(c, unit)) then return end
  seen[zone] = unit.type
  local wants = {
    blows = AFTER_A_MOVE,
    worth = unit.arm == "artillery" and c.price or function(enemy)
      if (enemy.class or 0) > (unit.class or 0) and not unit.in_command then return on_foot and OUTCLASSED or nil end
      if on_foot or not futile(game, unit, enemy) then return c.price(enemy) end
    end,
    threats = worth.THREATS,
    stake = worth.stake(c, unit),
    prizes = tied and { [zone] = DUTY } or on_foot and select(2, ground.survey(c)),
    ground = COVER,
  }
  local base = (SHARED - 1) * worth.danger(c, unit) - 0.05
  if not tied then
    local group, troops = duties.group(c, unit)
    local along = unit.arm == "cavalry" and W.horse_along * (troops - 1) or W.brought_along
    if troops > 1 and staff.offer_move(c, group, "march", wants, base + along, attacks.move) then return end
  end
  staff.offer_move(c, duties.alone(unit), "march", wants, base, attacks.move)
end

---@param c Choice
---@param units Unit[]
---@param blows Blow[]
---@param enough number An order that is worth this much ends the search.
local function weigh(c, units, blows, enough)
  local game, seen = c.game, {}
  local next_best = game:strikes(units, blows, c.price)
  repeat
    local unit, target, blow, promise = next_best(c.best)
    if not unit then return end
    THINK[blow](c, unit, target, promise, seen)
  until c.best >= enough or c.order and game:budget() == 0
end

--- Weighs the attacks that units can make from where they stand.
---@param c Choice
---@param units Unit[]
function attacks.standing(c, units)
  weigh(c, units, AT_HAND, math.huge)
  if c.best < BEST_SHOT then weigh(c, units, FROM_AFAR, math.huge) end
end

--- Weighs the attacks that follow a move.
---@param c Choice
---@param units Unit[]
---@param enough number
function attacks.closing(c, units, enough)
  weigh(c, units, CLOSING, enough)
end

--- The enemies that a unit seems able to attack from where it stands, the most promising first.
---@param c Choice
---@param unit Unit
---@return Unit[]
function attacks.targets(c, unit)
  local game, targets, listed, left = c.game, {}, {}, unit.move_left
  for _, target in game:strikes(unit, STANDING, c.price) do
    if not (listed[target] or futile(game, unit, target) or left and game:distance(unit, target) > left) then
      targets[#targets + 1], listed[target] = target, true
    end
  end
  return targets
end

--- What a unit's own attack on a target would be worth. `changes.hp` is what the target will have left by then.
---@param c Choice
---@param unit Unit
---@param target Unit
---@param changes { hp: integer? }?
---@return number
function attacks.worth(c, unit, target, changes)
  if unit.arm == "cavalry" then
    local score = charge_worth(c, unit, target, changes and changes.hp or target.hp)
    return (score >= worth.THE_COMMANDER / 2 or not duties.tied(c, unit)) and score or 0
  end
  return (select(2, aim(c, unit, target)))
end

return attacks
