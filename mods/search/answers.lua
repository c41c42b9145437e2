-- The usual answers to an attack's questions, found by trying each on the range.

local answers = {}

local SAMPLES, MOST_OPTIONS, MOST_ENDS = 16, 8, 8

---@class Habits each gives, by question, the options to take, best first
---@field hard table<string, any[]> with which an attack hurts most
---@field thrifty table<string, any[]> the same, but the cheapest where they differ in price
---@field otherwise table<string, any[]> the same, but the other of two that make no difference to the hurt
---@field priced boolean? whether any do differ in price

--- The hp that an order takes from the dummy and from the unit, the points that it spends, and the questions that it asks.
---@param trial Game
---@param order Order
---@param duel Duel
---@param prefer table<string, any[]>
---@param samples integer?
---@return number dealt, number lost, number spent, Question[] asked
function answers.effect(trial, order, duel, prefer, samples)
  local side, dealt, lost = order.side, 0, 0
  local function left(after) return after.sides[side].points end
  local odds = trial:odds(order, { traces = SAMPLES, samples = samples or SAMPLES, luck = 1, prefer = prefer, evaluate = left })
  for _, outcome in ipairs(odds and odds.outcomes or {}) do
    dealt, lost = dealt + outcome.p * (outcome.damage[duel.dummy] or 0), lost + outcome.p * (outcome.damage[duel.unit] or 0)
  end
  return dealt, lost, odds and left(trial) - odds.mean or 0, odds and odds.questions or {}
end

---@param options any[]
---@param merit table<any, number>
---@return any[] best first
local function ranked(options, merit)
  local sorted = { unpack(options) }
  table.sort(sorted, function(a, b) return merit[a] > merit[b] end)
  return sorted
end

--- Tries each option of one question, if they are a few words or numbers.
---@param trial Game
---@param order Order
---@param duel Duel
---@param habits Habits
---@param question Question
local function learn_question(trial, order, duel, habits, question)
  local name, options, harm, thrift = question.name, question.options, {}, {}
  for _, option in ipairs(options) do
    if type(option) == "userdata" or #options > MOST_OPTIONS then options = {} end
  end
  for n, option in ipairs(options) do
    habits.hard[name] = { option }
    local dealt, _, spent = answers.effect(trial, order, duel, habits.hard, 2 * SAMPLES)
    harm[option], thrift[option] = dealt - n / 1e6, dealt / 100 - spent - n / 1e6
  end
  local hard, thrifty = ranked(options, harm), ranked(options, thrift)
  local best, worst = hard[1], hard[#hard]
  local priced = best and thrift[thrifty[1]] - thrift[thrifty[#thrifty]] > 0.5
  local level = #hard == 2 and harm[best] - harm[worst] < 0.001
  -- If more is better here, it is likely to be where there are other numbers to choose from.
  if type(best) == "number" and type(worst) == "number" and best > worst and harm[best] - harm[worst] > 0.001 then
    for n = 1, 2 * MOST_OPTIONS do hard[n] = 2 * MOST_OPTIONS + 1 - n end
  end
  habits.hard[name], habits.thrifty[name], habits.priced = hard, priced and thrifty or hard, habits.priced or priced
  habits.otherwise[name] = level and { worst } or habits.thrifty[name]
end

--- Learns the answers to any new questions that an attack puts to its own side. One bears on another, so that takes two rounds.
---@param trial Game
---@param order Order
---@param duel Duel
---@param habits Habits
---@param asked Question[]
---@return boolean learnt
function answers.learn(trial, order, duel, habits, asked)
  local fresh = {}
  for _, question in ipairs(asked) do
    if question.side == order.side and not habits.hard[question.name] then
      learn_question(trial, order, duel, habits, question)
      fresh[question.name] = true
    end
  end
  if not next(fresh) then return false end
  asked = select(4, answers.effect(trial, order, duel, habits.hard))
  for n = #asked, 1, -1 do
    local name = asked[n].name
    if asked[n].side == order.side and (fresh[name] or not habits.hard[name]) then learn_question(trial, order, duel, habits, asked[n]) end
  end
  return true
end

--- The points with which a side starts its next go.
---@param game Game?
---@param side string
---@return integer?
local function next_points(game, side)
  for _ = 1, MOST_ENDS do
    if not game or game.over then return nil end
    if game.phasing == side then return game.sides[side].points end
    game = game:try("end", 1)
  end
end

--- Whether an attack costs its target's side points of its next go.
---@param trial Game
---@param order Order
---@param duel Duel
---@return boolean
function answers.drains(trial, order, duel)
  local side = trial:unit(duel.dummy).side
  local spared = next_points(trial, side)
  local function left(after) return next_points(after, side) or spared or 0 end
  local odds = spared and trial:odds(order, { traces = 1, samples = 1, luck = 1, evaluate = left })
  return odds ~= nil and odds.mean < spared
end

return answers
