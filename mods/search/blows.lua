-- What a unit's attacks do to a dummy on the range, from where it stands.

local answers = require("answers")
local range = require("range")
local weights = require("weights")

local blows = {}

local MOST_PHASES, MOST_TRIED = 6, 6
-- An attack that is legal is some threat, if only with help.
local LEAST_BLOW = 0.15
local ARCS = { "front", "flank", "rear" }

--- The unit's attacks on the dummy, in the first phase of this go that has any.
---@param trial Game?
---@param duel Duel
---@param found Findings
---@return Order[], Game?
function blows.attacks(trial, duel, found)
  local orders, turn, go = {}, trial and trial.turn, trial and trial.go
  for _ = 1, MOST_PHASES do
    if not trial or trial.over or trial.turn ~= turn or trial.go ~= go then break end
    local dummy = trial:unit(duel.dummy)
    for _, order in ipairs(trial:orders({ unit = duel.unit, in_place = not found.shells })) do
      if order.enemy or found.stationary[order.verb] and dummy.at and order.destination == dummy.zone then orders[#orders + 1] = order end
    end
    if #orders > 0 or not trial.phase then break end
    trial = trial:try("end", 1)
  end
  return orders, trial
end

---@class Strike
---@field order string its verb and words, as in "fire canister"
---@field hp number what it takes, less something for what it loses
---@field cost number the share of a go's points that it spends
---@field thrift number what it would spend with the cheapest answers, as a share of that
---@field arcs string[] those of the unit's in which it is legal

--- Tries an attack, and learns about any verb or question that is new.
---@param trial Game
---@param order Order
---@param duel Duel
---@param found Findings
---@param samples integer?
---@return number hp, number spent
local function try(trial, order, duel, found, samples)
  local hard = found.habits.hard
  local dealt, lost, spent, asked = answers.effect(trial, order, duel, hard, samples)
  if answers.learn(trial, order, duel, found.habits, asked) then dealt, lost, spent = answers.effect(trial, order, duel, hard, samples) end
  if not found.surcharges[order.verb] then
    local least = select(3, answers.effect(trial, order, duel, found.habits.thrifty))
    found.surcharges[order.verb] = math.max(math.floor(least - order.cost), 0)
    found.drains[order.verb] = #asked > 0 and answers.drains(trial, order, duel)
  end
  return math.max(dealt - weights.play.deterrence * lost, dealt / 4, LEAST_BLOW), spent
end

--- Tries each of the unit's attacks once, in the first of the duel's turns that allows it.
---@param field Game
---@param duel Duel
---@param found Findings
---@param only string? the one order to try
---@param samples integer?
---@return Strike[]
function blows.all(field, duel, found, only, samples)
  local list, by_order = {}, {}
  for way, turn in ipairs(duel.turns or { 0 }) do
    local orders, trial = blows.attacks(range.stage(field, duel, turn), duel, found)
    for n = 1, math.min(#orders, MOST_TRIED) do
      ---@cast trial Game
      local name = orders[n].text:gsub(" (%S+)", { [duel.unit] = "", [duel.dummy] = "" })
      if not by_order[name] and name == (only or name) then
        local hp, spent = try(trial, orders[n], duel, found, samples)
        local thrift = math.min(math.max(orders[n].cost + found.surcharges[orders[n].verb], 1) / math.max(spent, 1), 1)
        by_order[name] = { order = name, hp = hp, cost = spent / math.max(trial.points, 1), thrift = thrift, arcs = {} }
        list[#list + 1] = by_order[name]
      end
      if by_order[name] then table.insert(by_order[name].arcs, ARCS[way]) end
    end
  end
  return list
end

--- The hardest of some blows, or 0 if there are none; and its cost.
---@param list Strike[]
---@return number hp, number? cost
function blows.hardest(list)
  local most, cost = 0, nil
  for _, blow in ipairs(list) do
    if blow.hp > most then most, cost = blow.hp, blow.cost end
  end
  return most, cost
end

--- The unit's best blow at the dummy, or 0 if it has none.
---@param field Game
---@param duel Duel
---@param found Findings
---@return number
function blows.best(field, duel, found)
  return (blows.hardest(blows.all(field, duel, found)))
end

return blows
