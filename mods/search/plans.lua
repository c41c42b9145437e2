-- A plan is a stroke, with the rest of the go and the enemy's reply played out cheaply, on the same dice as its rivals.

local mind = require("mind")
local strokes = require("strokes")
local weights = require("weights")

local plans = {}

local MOST_ORDERS, MOST_PHASES, MOST_TRIED, SAMPLES = 12, 8, 4, 2
-- A large battle is played out by the leaders of so many strokes, or of so many orders of each kind.
local MOST_CAST, AUDITIONED = 16, 5

--- The units that lead the first few of some strokes or ideas.
---@param items { order: Order }[]
---@param cast string[] their ids are added to this
---@return string[]
local function leaders(items, cast)
  local seen = {}
  for _, id in ipairs(cast) do seen[id] = true end
  for n = 1, math.min(#items, MOST_CAST) do
    local leader = items[n].order.actors[1]
    if leader and not seen[leader.id] then cast[#cast + 1], seen[leader.id] = leader.id, true end
  end
  return cast
end

--- The next order of a cheap go: of those that look best, the one that proves to gain most. A sally comes with its attack.
---@param m Mind
---@param step Step
---@param cast string[]? the only units that are looked at. If it is empty, it gets those who then have the best ideas.
---@return Step?
local function cheap_order(m, step, cast)
  local casting = cast and not cast[1] and cast
  local wanted = { most = casting and AUDITIONED or 2, units = not casting and cast or nil, fielded = step.spent > 0, luck = m.luck }
  local list, ideas = m.judge:shortlist(step.game, wanted), {}
  for _, kind in ipairs({ list.attacks, list.sallies, list.moves }) do
    if casting then leaders(kind, casting) end
    for n = 1, math.min(#kind, 2) do
      local idea = kind[n]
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

--- Whether a go has had its points, and is unlikely to have a free order left.
---@param m Mind
---@param step Step
---@return boolean
local function is_over(m, step)
  return step.spent > 0 and step.game.points == 0 and not (m.lore.convoys or step.game.phase)
end

--- Plays the rest of a go cheaply. It gives the last position in it or, if it is to be ended, the first after it.
---@param m Mind
---@param step Step
---@param ended boolean
---@param cast string[]? as for cheap_order
---@return Step
function plans.play_out(m, step, ended, cast)
  local start, orders = step.game, 0
  for _ = 1, MOST_PHASES do
    while orders < MOST_ORDERS and mind.same_go(step.game, start) and step.game.to_act == m.side and not mind.is_spent(m) do
      local after = cheap_order(m, step, cast)
      if not after then break end
      step, orders = after, orders + 1
      if cast and is_over(m, step) then break end
    end
    local later = mind.same_go(step.game, start) and mind.pass(m, step)
    if not later or not (ended or mind.same_go(later.game, start)) then break end
    step = later
  end
  return step
end

---@class Shared what the plans of one decision have in common
---@field after Evaluator? which judges how they end
---@field enemy Mind?
---@field cast string[]? in a large battle, the units that play out the side's own go
---@field replies table<string, number> what a position comes to, by the dice and its worth

--- What a stroke comes to once the enemy has replied.
---@param m Mind
---@param root Step
---@param stroke Stroke
---@param shared Shared
---@return number
local function outcome(m, root, stroke, shared)
  local ours = stroke.first
  if mind.same_go(ours.game, root.game) then ours = plans.play_out(m, ours, true, shared.cast and { unpack(shared.cast) }) end
  if ours.game.over or ours.game.phasing == m.side or ours.game.to_act == m.side then return ours.worth end
  -- Strokes that are given in another order often come to the same position.
  local position = ("%d %.6f"):format(m.luck, ours.worth + ours.luck)
  if m.crowded and shared.replies[position] then return shared.replies[position] - ours.luck end
  shared.enemy = shared.enemy or mind.other(m, ours.game)
  shared.after = shared.after or mind.judge(m, ours.game, m.side, true)
  shared.enemy.luck = m.luck
  local theirs = plans.play_out(shared.enemy, mind.start(shared.enemy, ours.game), true, m.crowded and {} or nil)
  shared.replies[position] = shared.after:worth(theirs.game) + theirs.luck
  return shared.replies[position] - ours.luck
end

--- The next few strokes that differ, of those that gain at some rate.
---@param most integer
---@param found Stroke[] best first
---@param seen table<string, boolean> those that have been taken
---@param least number
---@return Stroke[]
local function rivals_of(most, found, seen, least)
  local rivals = {}
  for _, stroke in ipairs(found) do
    local actor, place = stroke.order.actors[1], stroke.order.destination
    local key = actor and place and ("%s %d %s"):format(actor.id, #stroke.order.actors, place.zone.name) or stroke.order.text
    if #rivals < most and stroke.rate > least and not seen[key] then rivals[#rivals + 1], seen[key] = stroke, true end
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
---@param shared Shared
local function replay(m, root, field, runs, shared)
  local luck, share = m.luck, m.closing and weights.play.last_playout or weights.play.playout
  m.luck = luck + runs - 1
  for _, plan in ipairs(field) do
    if plan.runs < runs then plan.total, plan.runs = plan.total + outcome(m, root, plan.stroke, shared), runs end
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
  local field, seen, spent = {}, {}, math.max(best and best.spent or 0, 1)
  local shared = { cast = m.crowded and leaders(found, {}) or nil, replies = {} }
  local function enter(rivals)
    for _, stroke in ipairs(rivals) do
      field[#field + 1] = { stroke = stroke, prior = stroke.gain * spent / math.max(stroke.spent, 1), total = 0, runs = 0 }
    end
  end
  -- With many units and points in hand, the rivals cost most to play out, and most will have their turn in any case.
  local early = m.crowded and best and root.game.points >= 2 * spent
  local most = math.ceil(m.level.plans * (early and weights.play.early or 1))
  local stop = not (early or root.game.phase) and mind.pass(m, root)
  local idle = stop and strokes.new(root.game:order("end") or found[1].order, stop, 0, 0)
  enter(rivals_of(most, found, seen, best and not m.closing and weights.play.close * best.rate or 0))
  enter({ idle or nil })
  if #field < (idle and 1 or 2) then return best end
  for runs = 1, m.level.replays do
    replay(m, root, field, runs, shared)
    if runs == 1 and field[1].total < root.worth + field[1].prior - weights.play.alarm then
      enter(rivals_of(most, found, seen, -math.huge))
      replay(m, root, field, runs, shared)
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
