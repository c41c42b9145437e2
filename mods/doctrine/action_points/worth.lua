-- What blows and dangers are worth under action-points.

local plan = require("plan")
local staff = require("staff")
local W = require("action_points/weights")

local worth = {}

worth.THE_COMMANDER = 100

local PER_HP = { infantry = 1, cavalry = W.horse, artillery = W.guns, wagon = 0.3 }
local KILL = { cavalry = W.kill_horse, artillery = W.kill_guns }
local HERE = { 1 }
local CAUTION = plan.caution ^ 2
local HORSE, GUNS, FOOT = { arm = "cavalry" }, { arm = "artillery" }, { arm = "infantry" }

--- The share of each hp that a unit of each arm counts as lost among enemies.
---@param troops number
---@param guns number
---@return table<string, number>
local function fears(troops, guns)
  return {
    infantry = troops * W.fear_foot, cavalry = troops * W.horse * W.fear_horse, artillery = guns * W.guns * W.fear_guns,
    wagon = troops * PER_HP.wagon, other = troops,
  }
end

local ATTACKING, AT_NIGHTFALL = fears(CAUTION, CAUTION), fears(0.1, 0.1)
local HOLDING = fears(CAUTION * W.fear_holding, CAUTION * W.fear_holding_guns)

-- A quick first look along a line of zones, before the rules are asked about a charge.
rules.sight("doctrine-run", { units = { size = true } })

--- What the enemy is likely to bring to a square in his next go.
---@type Blow[]
worth.THREATS = {
  { by = HORSE, damage = "charge_damage", weight = W.threat_horse, within = 3, cover = { "shelters", "screens" } },
  { by = HORSE, damage = "charge_damage", weight = W.threat_horse, within = 4, min_range = 4, run = true, sight = "doctrine-run" },
  { by = GUNS, damage = "canister_damage", weight = W.threat_guns, within = 2, cover = "shelters" },
  { by = GUNS, damage = "canister_damage", weight = W.threat_guns / 2, within = 3, cover = "shelters" },
  { by = GUNS, weight = W.threat_shot, within = 4 },
  { by = FOOT, damage = "fire_damage", weight = W.threat_foot, within = 2 },
}

--- The chance that a d6 shows this much or more.
---@param needed integer
---@return number
function worth.chance(needed)
  return (7 - needed) / 6
end

--- Gives the function that says what each hp of a target is worth, and its last besides.
--- It says nothing of a general who cannot be got at.
---@param game Game
---@return TargetWorth
function worth.pricer(game)
  local late, focus, elite = plan.lateness(game, W.endgame), W.focus, W.kill_elite
  return function(target)
    local arm, kill = target.arm, W.kill_foot
    if arm == "infantry" then
      kill = kill + elite * ((target.fire_damage or 1) + (target.charge_damage or 1) - 2)
    elseif arm == "general" then
      return #target.at.units == 1 and (target.commander and worth.THE_COMMANDER or W.general) or nil, 0
    else
      kill = KILL[arm] or 0
    end
    local on_the_way, objective = focus * kill, target.at.objective
    local per_hp = (PER_HP[arm] or 1) + on_the_way / target.hp
    if not objective then return per_hp, kill - on_the_way end
    local points = objective.points
    local premium = 1 + points * W.in_objective
    local clearing = late == 0 and 0 or W.clearing * late * points / game:forces(target, target.side, HERE)
    return premium * per_hp + clearing, premium * (kill - on_the_way) + clearing
  end
end

--- What it is worth to deal so much damage for certain.
---@param c Choice
---@param target Unit
---@param damage number
---@param hp number? what the target will have left by then
---@return number
function worth.harm(c, target, damage, hp)
  local per_hp, kill = c.price(target)
  if not per_hp then return 0 end
  hp = hp or target.hp
  return damage < hp and damage * per_hp or hp * per_hp + kill
end

--- Whether a unit has no square to fall back to, so that any charge which takes its ground destroys it.
---@param unit Unit
---@return boolean
function worth.cornered(unit)
  for _, square in ipairs(unit.at.neighbours) do
    if square.is_empty and square:is_open(unit) then return false end
  end
  return true
end

--- What a unit counts as lost if it ends its go among many enemies. At nightfall that hardly matters.
---@param c Choice
---@param unit Unit
---@return number
function worth.stake(c, unit)
  local arm, game = unit.arm, c.game
  c.fear = c.fear or game.turn == game.turns and AT_NIGHTFALL or c:attacking() and ATTACKING or HOLDING
  return (unit.hp + 1.5) * (c.fear[arm] or c.fear.other)
end

--- What a unit stands to lose by ending its go at a place.
---@param c Choice
---@param unit Unit
---@param place Place? by default, where it is
---@param killed Unit|false|nil an enemy that will be gone by then
---@return number
function worth.danger(c, unit, place, killed)
  local game = c.game
  local threat = game:threat(unit, place or unit, worth.THREATS, killed or not place and staff.harmless_to(game, unit))
  return threat > 0 and worth.stake(c, unit) * threat / (threat + unit.hp) or 0
end

return worth
