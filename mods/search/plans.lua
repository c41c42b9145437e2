-- A plan is a stroke, with the rest of the go and the enemy's reply played out cheaply, on the same dice as its rivals.

local mind = require("mind")
local strokes = require("strokes")
local weights = require("weights")

local plans = {}

local MOST_ORDERS, MOST_PHASES, MOST_TRIED, SAMPLES = 12, 8, 4, 2

--- The next order of a cheap go: of those that look best, the one that proves to gain most. A sally comes with its attack.
---@param m Mind
---@param step Step
---@return Step?
local function cheap_order(m, step)
  local list = m.judge:shortlist(step.game, { most = 2, fielded = step.spent > 0, luck = m.luck })
  local ideas = {}
  for _, kind in ipairs({ list.attacks, list.sallies, list.moves }) do
    for _, idea in ipairs(kind) do
      ideas[#ideas + 1] = { idea = idea, rate = idea.gain / (math.max(idea.cost, 0) + 0.1), sally = kind == list.sallies }
    end
  end
  local best, most = nil, 0
  for n, choice in ipairs(strokes.sorted(ideas)) do
    local order = choice.idea.order
    local after = n <= MOST_TRIED and choice.rate > most and mind.step(m, step, order, SAMPLES)
    if after and choice.sally and not step.game.phase and mind.same_go(after.game, step.game) then
      local attack = m.judge:shortlist(after.game, { units = order.actors, in_place = true, most = 1, luck = m.luck }).attacks[1]
      after = attack and mind.step(m, after, attack.order, SAMPLES)
    end
    local rate = after and strokes.new(order, after, after.worth - step.worth, after.spent - step.spent).rate or 0
    if rate > most then best, most = after, rate end
  end
  return best
end

--- Plays the rest of a go cheaply. It gives the last position in it or, if it is to be ended, the first after it.
---@param m Mind
---@param step Step
---@param ended boolean
---@return Step
function plans.play_out(m, step, ended)
  local start, orders = step.game, 0
  for _ = 1, MOST_PHASES do
    while orders < MOST_ORDERS and mind.same_go(step.game, start) and step.game.to_act == m.side and not mind.is_spent(m) do
      local after = cheap_order(m, step)
      if not after then break end
      step, orders = after, orders + 1
    end
    local later = mind.same_go(step.game, start) and mind.pass(m, step)
    if not later or not (ended or mind.same_go(later.game, start)) then break end
    step = later
  end
  return step
end

--- What a stroke comes to once the enemy has replied.
---@param m Mind
---@param root Step
---@param stroke Stroke
---@param judges { after: Evaluator?, enemy: Mind? } made for the first plan, and shared by the rest
---@return number
local function outcome(m, root, stroke, judges)
  local ours = stroke.first
  if mind.same_go(ours.game, root.game) then ours = plans.play_out(m, ours, true) end
  if ours.game.over or ours.game.phasing == m.side or ours.game.to_act == m.side then return ours.worth end
  judges.enemy = judges.enemy or mind.other(m, ours.game)
  judges.after = judges.after or mind.judge(m, ours.game, m.side, true)
  judges.enemy.luck = m.luck
  local theirs = plans.play_out(judges.enemy, mind.start(judges.enemy, ours.game), true)
  return judges.after:worth(theirs.game) + theirs.luck - ours.luck
end

--- The next few strokes that differ, of those that gain at some rate.
---@param m Mind
---@param found Stroke[] best first
---@param seen table<string, boolean> those that have been taken
---@param least number
---@return Stroke[]
local function rivals_of(m, found, seen, least)
  local rivals = {}
  for _, stroke in ipairs(found) do
    local actor, place = stroke.order.actors[1], stroke.order.destination
    local key = actor and place and ("%s %d %s"):format(actor.id, #stroke.order.actors, place.zone.name) or stroke.order.text
    if #rivals < m.level.plans and stroke.rate > least and not seen[key] then rivals[#rivals + 1], seen[key] = stroke, true end
  end
  return rivals
end

---@class Plan
---@field stroke Stroke
---@field prior number what its stroke gains, for the points that the best one spends
---@field total number its outcomes, added up
---@field runs integer
---@field rate number

--- Plays out each plan that has had fewer runs than so many, and sorts them.
---@param m Mind
---@param root Step
---@param field Plan[]
---@param runs integer
---@param judges { after: Evaluator?, enemy: Mind? }
local function replay(m, root, field, runs, judges)
  local luck, share = m.luck, m.closing and weights.play.last_playout or weights.play.playout
  m.luck = luck + runs - 1
  for _, plan in ipairs(field) do
    if plan.runs < runs then plan.total, plan.runs = plan.total + outcome(m, root, plan.stroke, judges), runs end
    plan.rate = share * plan.total / runs + (1 - share) * plan.prior
  end
  m.luck = luck
  strokes.sorted(field)
end

--- The stroke whose plan comes out best, or nothing if it is better to end the go. Those that fall behind are not replayed.
---@param m Mind
---@param root Step
---@param found Stroke[] best first
---@return Stroke?
function plans.best(m, root, found)
  local best = found[1] and found[1].rate > 0 and found[1] or nil
  -- A free order was weighed with the stroke that earned it, or else there are too many to plan for each.
  if not (m.planning and found[1]) or best and best.spent <= 0 and not m.closing then return best end
  local field, seen, judges, spent = {}, {}, {}, math.max(best and best.spent or 0, 1)
  local function enter(rivals)
    for _, stroke in ipairs(rivals) do
      field[#field + 1] = { stroke = stroke, prior = stroke.gain * spent / math.max(stroke.spent, 1), total = 0, runs = 0 }
    end
  end
  local stop = not root.game.phase and mind.pass(m, root)
  local idle = stop and strokes.new(root.game:order("end") or found[1].order, stop, 0, 0)
  enter(rivals_of(m, found, seen, best and not m.closing and weights.play.close * best.rate or 0))
  enter({ idle or nil })
  if #field < (idle and 1 or 2) then return best end
  for runs = 1, m.level.replays do
    replay(m, root, field, runs, judges)
    if runs == 1 and field[1].total < root.worth + field[1].prior - weights.play.alarm then
      enter(rivals_of(m, found, seen, -math.huge))
      replay(m, root, field, runs, judges)
    end
    -- A round that the budget cut short would favour those who came first.
    if mind.is_spent(m) then break end
    best = field[1].stroke
    if #field == 1 then break end
    for n = #field, math.max(math.ceil(#field / 2), 2) + 1, -1 do field[n] = nil end
  end
  return best ~= idle and best or nil
end

return plans
