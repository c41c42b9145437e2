-- The objectives that need troops, and what it is worth to enter each.

local plan = require("plan")
local W = require("action_points/weights")

local ground = {}

---@class Goal
---@field zone Place
---@field points number how much it draws troops
---@field open boolean no enemy is in it
---@field home boolean the side has it, or began with it, so that even those who hold go there

-- Near the end it looks a zone further, as far as horse can dash.
local AROUND, WIDE = { 1, 0.8, 0.5, 0 }, { 1, 0.8, 0.5, 0, 0 }

--- What a point of an objective is worth to a unit that enters it now, and whether no enemy is there.
---@param c Choice
---@param objective Objective
---@param ours boolean
---@param left integer turns
---@return number, boolean
local function need(c, objective, ours, left)
  local game, at = c.game, objective.at
  local friends, enemies, friend, enemy = game:forces(at, c.side, left < W.endgame and WIDE or AROUND)
  if game.viewer then
    local unseen, nearest = plan.unseen(c, at, AROUND)
    enemies, enemy = enemies + unseen, enemy or nearest
  end
  if ours and (not enemy or enemy > 0 and left == 0 and plan.last_word(game, c.side)) then return 0, true end
  local only_for = not ours and objective.side
  if only_for and only_for ~= c.side and objective.owner ~= only_for then return 0, false end
  if enemy == 0 then
    if friend ~= 0 then return ours and W.dispute or W.assault, false end
    return friends > 3 * enemies and 0 or W.assault, false
  end
  if friend ~= 0 then return ours and W.guard or W.take, true end
  -- One charge can push a lone garrison out, and at nightfall there is no time to win the place back.
  if enemy and left < 2 and game:count({ side = c.side, fighting = true, at = at }) == 1 then
    return W.second_man, true
  end
  return enemies > friends and W.reinforce or 0, true
end

--- The goals, and their prizes by zone.
---@param c Choice
---@return Goal[], table<Place, number>
function ground.survey(c)
  if c.goals then return c.goals, c.prizes end
  local game, side, goals, prizes = c.game, c.side, {}, {}
  local urgency, left = 1 + W.prize_late * plan.lateness(game, W.endgame), game.turns - game.turn
  for _, objective in ipairs(game.objectives) do
    local ours, points = objective.owner == side, objective.points
    local worth, open = need(c, objective, ours, left)
    if worth > 0 and points > 0 then
      local zone = objective.at.zone
      prizes[zone] = points * worth * urgency
      points = ours and open and worth * points or points
      goals[#goals + 1] = { zone = zone, points = points, open = open, home = ours or objective.first_owner == side }
    end
  end
  c.goals, c.prizes = goals, prizes
  return goals, prizes
end

return ground
