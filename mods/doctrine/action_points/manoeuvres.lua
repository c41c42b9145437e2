-- Moves that are made for ground: to objectives, to posts, toward the enemy, out of danger, and onto the map.

local attacks = require("action_points/attacks")
local duties = require("action_points/duties")
local ground = require("action_points/ground")
local plan = require("plan")
local staff = require("staff")
local W = require("action_points/weights")
local worth = require("action_points/worth")

local manoeuvres = {}

local COVER = { blocks_fire = W.cover }
local TO_ENEMY = { infantry = W.foot_to_enemy, cavalry = W.horse_to_enemy, artillery = W.guns_to_enemy }
-- How near the enemy each arm wants to come: horse and guns need room to work.
local STAND_OFF = { cavalry = 3, artillery = 3 }
-- Guns that hold come no nearer than they must to fire.
local IN_SUPPORT = 4
-- Infantry gathers this far from an objective, and waits for those who are no more than so much further.
local ASSEMBLY, WORTH_THE_WAIT = 3, 3
-- Winning an objective takes as long as marching so many zones.
local TO_FIGHT = 4
local DEFENDERS = { 1, 0.5 }

--- The objective that a unit can do most about, and how much it wants to go there.
---@param c Choice
---@param unit Unit
---@param attacking boolean
---@return Goal?, number
local function best_objective(c, unit, attacking)
  local game, on_foot = c.game, unit.arm == "infantry"
  local left = game.turns - game.turn
  local in_time = (left + 1) * (on_foot and 2 or 3)
  local range = not attacking and left >= W.last_reserves and (on_foot and W.hold_range or W.hold_range + 1) or in_time
  local best, most, away = nil, 0, 0
  for _, goal in ipairs(c.goals or ground.survey(c)) do
    if (attacking or goal.home) and (on_foot or (goal.open or left <= 1) and goal.zone:is_open(unit)) then
      local distance = game:distance(unit, goal.zone)
      if distance == 0 then return goal, 0 end
      local pull = (goal.points + 1) / (distance + 2)
      if distance > range then pull = pull * W.far_help end
      if pull > most and distance <= in_time then best, most, away = goal, pull, distance end
    end
  end
  return best, most * (1 + W.hurry * math.min((away + TO_FIGHT) / in_time, 1))
end

---@param c Choice
---@param unit Unit
---@return Place?
function manoeuvres.objective_for(c, unit)
  local goal, pull = best_objective(c, unit, duties.attacking(c, unit))
  return goal and pull > 0 and goal.zone or nil
end

--- Where a unit should make for, what each step is worth, and how far short of it to stop.
---@param c Choice
---@param unit Unit
---@return Place?, number?, integer?
local function goal_of(c, unit)
  local game, post, arm = c.game, unit.post, unit.arm
  if post then return post.zone, W.to_post, 0 end
  local attacking = duties.attacking(c, unit)
  if arm ~= "artillery" then
    local goal, pull = best_objective(c, unit, attacking)
    if goal then return pull > 0 and goal.zone or nil, pull * W.to_objective, 0 end
  end
  if not attacking and arm ~= "artillery" then return nil end
  local enemy, distance = game:nearest(unit, { enemy_of = c.side, fighting = true })
  if not attacking then return enemy and enemy.zone, W.guns_in_support, IN_SUPPORT end
  if not enemy then return plan.quarry(game, unit), TO_ENEMY[arm], 0 end
  -- Guns stop once they are in range, unless they have been told to attack themselves.
  if arm == "artillery" and distance <= (unit.plan and STAND_OFF[arm] or unit.fire_range) then return nil end
  return enemy.zone, (TO_ENEMY[arm] or 0) * (arm == "artillery" and unit.plan and 2 or 1), STAND_OFF[arm] or 0
end

--- Whether infantry should wait outside an objective: it is too weak, and others are on their way.
---@param c Choice
---@param unit Unit
---@param zone Place
---@return boolean
local function too_soon(c, unit, zone)
  local game = c.game
  if unit.arm ~= "infantry" or game:distance(unit, zone) < ASSEMBLY then return false end
  if game.turns - game.turn < ASSEMBLY + WORTH_THE_WAIT then return false end
  local _, defenders = game:forces(zone, c.side, DEFENDERS)
  local wanted, coming = W.odds * defenders, false
  if wanted == 0 then return false end
  for _, other in ipairs(game:units({ side = c.side, arm = "infantry", near = zone, within = ASSEMBLY + WORTH_THE_WAIT })) do
    -- One who has only just come up cannot go on with it in this go.
    local distance = game:distance(other, zone)
    if distance < ASSEMBLY or distance == ASSEMBLY and not other.moved then
      wanted = wanted - other.hp
    elseif not coming then
      coming = not duties.tied(c, other) and goal_of(c, other) == zone
    end
  end
  return coming and wanted > 0
end

---@param c Choice
---@param unit Unit
---@param goal Place
---@param pull number
---@param stand_off integer
local function march(c, unit, goal, pull, stand_off)
  local group, troops, strength = duties.group(c, unit)
  local _, prizes = ground.survey(c)
  local wants = {
    goal = goal,
    pull = pull * math.sqrt(strength),
    stand_off = prizes[goal] and too_soon(c, unit, goal) and ASSEMBLY or stand_off,
    prizes = unit.arm ~= "artillery" and not unit.post and prizes or unit.post and { [goal] = prizes[goal] },
    threats = worth.THREATS,
    stake = worth.stake(c, unit) * W.fear_marching,
    ground = COVER,
    company = W.company,
  }
  -- Danger may bend a march, or put it off while there is better to do, but never forbids it.
  local base = -W.fear_marching * (1 - W.danger_left) * worth.danger(c, unit)
  local taken = staff.offer_move(c, group, "march", wants, base, attacks.move)
  -- A group that is too large for the goal's free squares, or for a bridge, sends its leader on.
  if troops > 1 and (not c.order or prizes[goal] and c.game:distance(unit, goal) <= 2) then
    wants.pull = pull * math.sqrt(unit.hp)
    taken = staff.offer_move(c, duties.alone(unit), "march", wants, base, attacks.move) or taken
  end
  if not taken and not c.order and unit.arm == "infantry" then
    wants.threats, wants.ground, wants.company, wants.pull = false, false, 0, 0.15
    staff.offer_move(c, group, "march", wants, 0, attacks.move)
  end
end

--- Weighs a march by each of these units, with its group. The first of an arm in a zone leads the others.
---@param c Choice
---@param units Unit[]
function manoeuvres.advance(c, units)
  local game, marches, led = c.game, {}, {}
  local _, prizes = ground.survey(c)
  local many = #units > 100
  for _, unit in ipairs(units) do
    local zone, arm = unit.zone, unit.arm
    if led[zone] ~= arm and not unit.moved and not duties.told_to_stay(game, unit) then
      local goal, pull, stand_off = goal_of(c, unit)
      if goal and pull then
        -- A whim, so that two battles are not fought alike.
        pull = pull * (80 + math.random(20)) / 100 / plan.caution
        local steps = arm == "cavalry" and 3 or 2
        local promise = 0.9 * pull * steps * math.sqrt(game:sum("hp", { at = zone, arm = arm }))
          + (game:distance(zone, goal) <= steps + 1 and prizes[goal] or 0)
        if promise > c.best and not duties.tied(c, unit) then
          led[zone], marches[#marches + 1] = arm, { promise, unit, goal, pull, stand_off }
        end
      end
    end
    if many and marches[1] and game:budget() < 0.5 then break end
  end
  table.sort(marches, function(a, b)
    return a[1] > b[1]
  end)
  local attack = c.order
  for _, idea in ipairs(marches) do
    if idea[1] <= c.best or c.order ~= attack and c.game.points > 1 or game:budget() == 0 then break end
    march(c, unpack(idea, 2))
  end
end

--- Weighs a move to somewhere safer, and nearer friends.
---@param c Choice
---@param unit Unit
---@param share number how much of the danger that it escapes counts
function manoeuvres.draw_back(c, unit, share)
  if share * worth.danger(c, unit) <= c.best or duties.tied(c, unit) then return end
  local left = unit.move_left
  if left then
    -- The engine does not know how much of its move a charge has used.
    local here = worth.danger(c, unit)
    for _, zone in ipairs(left > 0 and unit.zone:around(left) or {}) do
      if zone:is_open(unit) then attacks.move(c, here - worth.danger(c, unit, zone), { unit }, zone) end
    end
  else
    -- It goes no further than it must, so that it is still in the fight.
    local wants = {
      threats = worth.THREATS, stake = share * worth.stake(c, unit), company = W.company / 2,
      goal = c.game:nearest(unit, { enemy_of = c.side, fighting = true }), stand_off = STAND_OFF[unit.arm], pull = W.stay_near,
    }
    staff.offer_move(c, (duties.group(c, unit)), "march", wants, 0, attacks.move)
  end
end

--- Reserves come on where they are nearest to what they will make for, and not under the enemy's guns.
---@param c Choice
function manoeuvres.bring_on_reserves(c)
  local game = c.game
  if game:count({ side = c.side, status = "reserve", arrives = { max = game.turn } }) == 0 then return end
  local goals, enemy, friends = ground.survey(c), { enemy_of = c.side }, { side = c.side }
  for _, order in ipairs(game:orders({ verb = "enter" })) do
    local place, first = order.place, order.units[1]
    local _, way = game:nearest(place, enemy)
    way = way and way + 2 or select(2, game:nearest(place, friends)) or game:distance(place, plan.centre(game))
    for _, goal in ipairs(goals) do
      way = math.min(way, game:distance(place, goal.zone) + 0.01 * (math.abs(place.x - goal.zone.x) + math.abs(place.y - goal.zone.y)))
    end
    if first.post then way = game:distance(place, first.post) end
    local score = 2 + W.reserves * #order.units + 1 / (way + 1) - 0.1 * worth.danger(c, first, place)
    if score > c.best then c.best, c.order = score, order end
    if game:budget() < 0.5 then break end
  end
end

return manoeuvres
