-- Orders that gain nothing by themselves: a card that lets others move, an aim before a shot, a course that is plotted for later.

local mind = require("mind")
local plans = require("plans")
local strokes = require("strokes")
local weights = require("weights")

local groundwork = {}

-- A verb is given up once so many of its orders running have made no difference at all.
local PATIENCE = 3
local MOST_ENDS = 12

--- The most that some units can gain by their next order.
---@param m Mind
---@param step Step
---@param units Unit[]
---@return number
local function prospect(m, step, units)
  local list = m.judge:shortlist(step.game, { units = units, most = 1, luck = m.luck })
  local after = list.attacks[1] and mind.step(m, step, list.attacks[1].order)
  return math.max(after and after.worth - step.worth or 0, list.sallies[1] and list.sallies[1].gain or 0,
    list.moves[1] and list.moves[1].gain or 0)
end

--- The position as the side's next go starts, if nobody does anything until then.
---@param m Mind
---@param step Step
---@param now Game
---@return Step
function groundwork.next_go(m, step, now)
  for _ = 1, MOST_ENDS do
    if step.game.over or step.game.phasing == m.side and not mind.same_go(step.game, now) then break end
    local later = mind.pass(m, step)
    if not later then break end
    step = later
  end
  return step
end

--- What an order adds to the rest of this go.
---@param m Mind
---@param root Step
---@param order Order
---@param first Step
---@param known table<string, number>
---@return number
local function enables(m, root, order, first, known)
  local actors = order.actors
  if #actors > 0 then return first.worth + prospect(m, first, actors) - root.worth - prospect(m, root, actors) end
  known.go = known.go or plans.play_out(m, root, false).worth
  return plans.play_out(m, first, false).worth - known.go
end

--- What an order has come to by the side's next go.
---@param m Mind
---@param root Step
---@param order Order
---@param first Step
---@param known table<string, any>
---@return number
local function ripens(m, root, order, first, known)
  known.idle = known.idle or groundwork.next_go(m, root, root.game)
  local later, actors = groundwork.next_go(m, first, root.game), order.actors
  local gain = later.worth - known.idle.worth
  if #actors == 0 then return gain end
  return gain + weights.play.prospect * (prospect(m, later, actors) - prospect(m, known.idle, actors))
end

--- Whether an order has no actors, or one that a stroke has too.
---@param order Order
---@param stroke Stroke
---@return boolean
local function bears_on(order, stroke)
  local actor = order.actors[1]
  for _, unit in ipairs(stroke.order.actors) do
    if unit == actor then return true end
  end
  return not actor
end

--- The best of some orders that the evaluator cannot guess at, if it beats a stroke. With no stroke to beat, it looks further.
---@param m Mind
---@param root Step
---@param ideas Idea[]
---@param rival Stroke?
---@return Stroke?
function groundwork.best(m, root, ideas, rival)
  local best, known, idle = rival, {}, {}
  for _, idea in ipairs(ideas) do
    local order, verb = idea.order, idea.order.verb
    local first = (idle[verb] or 0) < PATIENCE and not mind.is_spent(m) and mind.step(m, root, order)
    if first then
      local gain = first.worth - root.worth
      -- Units that move free might each have done better alone.
      local shared = m.lore.convoys and first.spent <= 0 and math.max(#order.actors, 1) or 1
      local stroke = strokes.new(order, first, gain / shared, first.spent)
      local inert = math.abs(gain) <= weights.play.least_gain
      if (inert or #order.actors == 0) and mind.same_go(first.game, root.game) then
        -- The points that it spends are missed in the rest of the go, so there it is free.
        if not rival or bears_on(order, rival) then
          gain = enables(m, root, order, first, known)
          stroke = strokes.new(order, first, gain, #order.actors == 0 and 0 or first.spent)
        end
        if not rival and stroke.rate <= 0 then
          local later = ripens(m, root, order, first, known)
          stroke, gain = strokes.new(order, first, later, first.spent), math.abs(gain) + math.abs(later)
        end
        idle[verb] = gain == 0 and #order.actors > 0 and (idle[verb] or 0) + 1 or 0
      end
      -- Where free orders can wait, they do not cut in before one that spends points.
      local waits = m.lore.patient and first.spent <= 0 and rival and rival.spent > 0
      if not waits and stroke.rate > (best and best.rate or 0) then best = stroke end
    end
  end
  return best
end

return groundwork
