-- All that search knows of a battle, found by experiment on its opening position. It is worked out once, and serves every game.

local duels = require("duels")
local range = require("range")
local weights = require("weights")

local study = {}

-- Past these, the rest are taken to be ordinary.
local MOST_UNITS, MOST_TROOPS, MOST_FOES, MOST_TERRAINS, MOST_OBJECTIVES = 200, 48, 16, 10, 40
local MOST_SCOUTS, MOST_ERRANDS = 4, 3
-- The attacks in a go, where they cost nothing.
local UNLIMITED = 12
-- The points at stake, where no experiment moves the score.
local NOMINAL_SWING = 10

---@class Lore
---@field model Model for game:evaluator
---@field habits Habits
---@field drains table<string, number> by verb: what it is worth that it costs the enemy points
---@field vital table<string, boolean> by the id of each unit that was tried: whether its loss is defeat
---@field convoys boolean whether one unit's move can make another's free
---@field patient boolean? whether such a move is still free after other orders
---@field wary boolean? whether experiments make the rules fail

--- Whether a side is beaten without a unit.
---@param game Game
---@param unit Unit
---@return boolean, Game?
function study.is_vital(game, unit)
  local without = game:suppose(function(copy) copy:remove(unit) end, 1)
  return without ~= nil and not without.sides[unit.side].playing and without.winner ~= unit.side, without
end

--- How a change moves a side's lead, and each of its gauges as a share of the limit.
---@param before table<string, table>
---@param after Game
---@param side string
---@return number lead, table<string, number> gauges
local function shift(before, after, side)
  local lead, gauges = 0, {}
  for _, other in ipairs(after.sides) do
    local standing, was = after:standing(other), before[other.id]
    lead = lead + (standing.score - was.score) * (other.id == side and 1 or -1 / (#after.sides - 1))
    for n, gauge in ipairs(other.id == side and standing.gauges or {}) do
      local old = was.gauges[n]
      if old and old.label == gauge.label and old.value ~= gauge.value then
        gauges[gauge.label] = (gauge.value - old.value) / math.max(gauge.limit, 1)
      end
    end
  end
  return lead, gauges
end

--- Notes which way each gauge that a loss or a gain has moved is good.
---@param model Model
---@param gauges table<string, number>
---@param good 1|-1
local function note_gauges(model, gauges, good)
  for label, change in pairs(gauges) do
    model.gauges[label] = model.gauges[label] or (change > 0 and good or -good)
  end
end

--- Removes each unit in turn, to see what that does to the standing. It gives the points that whole armies would yield.
---@param opening Game
---@param before table<string, table>
---@param lore Lore
---@return number
local function try_losses(opening, before, lore)
  local units, points, counters, total = opening:units({ status = { "board", "reserve" } }), 0, {}, 0
  local every, frail = math.ceil(#units / MOST_UNITS), 0
  for n, unit in ipairs(units) do
    frail = frail + (unit.max_hp == 1 and 1 or 0)
    local sampled = n % every == 0
    lore.vital[unit.id] = false
    if sampled or unit.max_hp == 1 and frail <= MOST_UNITS then
      local vital, without = study.is_vital(opening, unit)
      lore.vital[unit.id] = vital and opening:count({ side = unit.side, status = { "board", "reserve" } }) > 1
      if without and not without.over then
        local lead, gauges = shift(before, without, unit.side)
        note_gauges(lore.model, gauges, -1)
        note_gauges(lore.model, select(2, shift(before, without, opening.sides[unit.side].enemy)), 1)
        points = points + (sampled and every * math.abs(lead) or 0)
        -- A counter with one step has all its worth in its factors, which only the standing reveals.
        local size = math.abs(lead ~= 0 and lead or select(2, next(gauges)) or 0)
        if unit.max_hp == 1 and size > 0 then counters[#counters + 1], total = { unit.id, size }, total + size end
      end
    end
  end
  for _, counter in ipairs(2 * #counters > math.min(#units, MOST_UNITS) and counters or {}) do
    lore.model.heft[counter[1]] = counter[2] * #counters / total
  end
  return points
end

--- Gives each objective to each side in turn, to see what it scores. It gives the points that they put at stake.
---@param opening Game
---@param model Model
---@return number
local function try_objectives(opening, model)
  local scored, nominal, stake = {}, {}, { 0, 0 }
  for n = 1, math.min(#opening.objectives, MOST_OBJECTIVES) do
    local objective, before = opening.objectives[n], {}
    local unowned = opening:suppose(function(copy) copy.objectives[n].owner = nil end, 1) or opening
    for _, side in ipairs(opening.sides) do before[side.id] = unowned:standing(side) end
    scored[n], nominal[n] = {}, {}
    for _, side in ipairs(opening.sides) do
      local lead, gauges = shift(before, unowned:suppose(function(copy) copy.objectives[n].owner = side.id end, 1) or unowned, side.id)
      note_gauges(model, gauges, 1)
      scored[n][side.id], nominal[n][side.id] = lead, (objective.side or side.id) == side.id and objective.points or 0
      stake[1], stake[2] = stake[1] + math.abs(lead), stake[2] + math.abs(nominal[n][side.id])
    end
  end
  model.scored = stake[1] > 0
  model.objectives = model.scored and scored or nominal
  return 2 / #opening.sides * stake[model.scored and 1 or 2]
end

--- The zones on which a unit would raise its side's lead or win, besides the objectives: the best first, and then the nearest.
---@param opening Game
---@param before table<string, table>
---@param unit Unit
---@param model Model
---@return Errand[]
local function errands_of(opening, before, unit, model)
  local found, objectives = {}, {}
  for n = 1, #model.objectives do objectives[opening.objectives[n].at.zone] = true end
  for n, zone in ipairs(range.glimpses(opening)) do
    local free = not objectives[zone] and zone.is_empty and zone:is_open(unit) and zone:has_room(unit)
    local there = free and opening:suppose(function(copy) copy:move(unit, zone) end, 1)
    local worth = 0
    if there and there.winner == unit.side then
      worth = model.weights.vital
    elseif there and not there.over then
      worth = math.min(shift(before, there, unit.side) * model.point, model.weights.vital)
    end
    if worth > 0 then
      worth = worth * (1 - opening:distance(unit, zone) / 1e4 - n / 1e8)
      found[#found + 1] = { side = unit.side, type = unit.type, at = zone.name, worth = worth }
    end
  end
  table.sort(found, function(a, b) return a.worth > b.worth end)
  return found
end

--- Looks for places that count though they are no objectives. In a battle that has those, it tries only each side's rarest type.
---@param opening Game
---@param before table<string, table>
---@param model Model
local function try_places(opening, before, model)
  for _, side in ipairs(opening.sides) do
    local scouts, counts = {}, {}
    for _, unit in ipairs(opening:units({ side = side.id })) do
      if not counts[unit.type] then scouts[#scouts + 1], counts[unit.type] = unit, #scouts / 1000 end
      counts[unit.type] = counts[unit.type] + 1
    end
    table.sort(scouts, function(a, b) return counts[a.type] < counts[b.type] end)
    for n = 1, math.min(#scouts, MOST_SCOUTS) do
      local found = (n == 1 or #model.objectives == 0 or #model.errands > 0) and errands_of(opening, before, scouts[n], model) or {}
      for i = 1, math.min(#found, MOST_ERRANDS) do table.insert(model.errands, found[i]) end
    end
  end
end

---@param opening Game
---@return string[]
local function terrains_of(opening)
  local names, seen, zones = {}, {}, range.glimpses(opening)
  for n = 1, math.min(#opening.objectives, MOST_OBJECTIVES) do table.insert(zones, 1, opening.objectives[n].at.zone) end
  for _, zone in ipairs(zones) do
    for _, square in ipairs(zone.squares) do
      local name = square.terrain.name
      if not seen[name] and #names < MOST_TERRAINS then names[#names + 1], seen[name] = name, true end
    end
  end
  return names
end

--- The kinds of unit that a side is up against, those with the most hp first.
---@param opening Game
---@param side string
---@param troops { side: string, type: string }[]
---@return { side: string, type: string }[]
local function foes_of(opening, side, troops)
  local foes = {}
  for n, kind in ipairs(troops) do
    if kind.side ~= side and #foes < MOST_FOES then
      local hp = opening:sum("max_hp", { side = kind.side, type = kind.type, status = "any" })
      foes[#foes + 1] = { side = kind.side, type = kind.type, hp = hp - n / 1000 }
    end
  end
  table.sort(foes, function(a, b) return a.hp > b.hp end)
  return foes
end

--- Tries every kind of unit on the range: first roughly, and then in detail, for as long as the budget lasts.
---@param opening Game
---@param troops { side: string, type: string }[]
---@return Findings
local function try_troops(opening, troops)
  local found, terrains = { arms = {}, duels = {}, stationary = {}, surcharges = {}, drains = {}, costs = {} }, terrains_of(opening)
  found.aspects, found.habits = {}, { hard = {}, thrifty = {}, otherwise = {} }
  local trials = {}
  for _, side in ipairs(opening.sides) do
    local foes = foes_of(opening, side.id, troops)
    local r = #foes > 0 and range.new(opening, side.id, troops)
    for _, kind in ipairs(r and troops or {}) do
      if kind.side == side.id then trials[#trials + 1] = { range = r, type = kind.type, foes = foes } end
    end
  end
  for _, trial in ipairs(trials) do
    if opening:budget() == 1 then duels.study(trial.range, trial.type, trial.foes, found) end
  end
  for _, trial in ipairs(trials) do
    if opening:budget() == 1 then duels.refine(trial.range, trial.type, trial.foes, terrains, found) end
  end
  -- Where nobody fights, everybody counts.
  for _, arm in pairs(#found.costs == 0 and found.arms or {}) do arm.blows = { 0 } end
  return found
end

--- A unit's first move that it makes alone, at any price or only for nothing.
---@param game Game
---@param unit Unit
---@param free boolean
---@return Order?
local function a_move(game, unit, free)
  for _, order in ipairs(game:orders({ unit = unit })) do
    if order.destination and #order.actors == 1 and (order.cost == 0) == free then return order end
  end
end

--- Whether a unit's free move is still free after an order of another kind.
---@param game Game
---@param move Order
---@return boolean
local function keeps(game, move)
  local TRIED = 8
  local unit = move.actors[1]
  for n, other in ipairs(game:units({ side = unit.side })) do
    for _, order in ipairs(n <= TRIED and other ~= unit and game:orders({ unit = other }) or {}) do
      local later = order.verb ~= move.verb and #order.actors == 1 and game:try(order, 1)
      if later and not later.question then
        local again = later:orders({ unit = unit, verb = move.verb })[1]
        return again ~= nil and again.cost == 0
      end
    end
  end
  return false
end

---@param opening Game
---@return boolean convoys, boolean? patient
local function has_convoys(opening)
  local TRIED = 4
  local units = opening:units({ side = opening.side })
  for n = 1, #units > 0 and TRIED or 0 do
    local unit = units[math.ceil(n * #units / TRIED)]
    local order = a_move(opening, unit, false)
    local moved = order and opening:try(order, 1)
    for i, friend in ipairs(moved and opening:units({ side = unit.side, near = unit, within = 2 }) or {}) do
      local follows = moved and i <= 2 * TRIED and friend ~= unit and a_move(moved, friend, true)
      if moved and follows and not a_move(opening, friend, true) then return true, keeps(moved, follows) end
    end
  end
  return false
end

--- Roughly the share of an army that the other could destroy in the whole battle. The less it is, the more the ground decides.
---@param opening Game
---@param model Model
---@return number
local function bloodshed(opening, model)
  local blows, hp = 0, 0
  for _, unit in ipairs(opening:units({ status = "any" })) do
    local arm = model.arms[unit.type]
    blows, hp = blows + math.max(0, unpack(arm and arm.blows or {})), hp + unit.max_hp
  end
  local each = math.min(model.attacks * #opening.sides / math.max(opening:count({ status = "any" }), 1), 1)
  return math.min(math.max(opening.turns * each * blows / math.max(hp, 1), 0.2), 1)
end

---@param opening Game
---@param topic string a line "side type" for each kind of unit to try on the range
---@return Lore
local function work_out(opening, topic)
  for _ = 1, 100 do
    opening = opening.question and opening:try(opening:orders()[1], 1) or opening
  end
  local troops, before = {}, {}
  for side, type_name in topic:gmatch("([^\t\n]+)\t([^\n]+)") do
    if #troops < MOST_TROOPS then troops[#troops + 1] = { side = side, type = type_name } end
  end
  for _, side in ipairs(opening.sides) do before[side.id] = opening:standing(side) end

  local found = try_troops(opening, troops)
  local model = { weights = {}, arms = found.arms, surcharges = found.surcharges }
  model.heft, model.gauges, model.stationary, model.errands = {}, {}, {}, {}
  local lore = { model = model, habits = found.habits, drains = {}, vital = {} }
  lore.convoys, lore.patient = has_convoys(opening)
  for verb, stays in pairs(found.stationary) do
    if stays then table.insert(model.stationary, verb) end
  end
  local cost = 0
  for _, share in ipairs(found.costs) do cost = cost + share / #found.costs end
  model.attacks = math.floor(1 / math.max(cost, 1 / UNLIMITED) + 0.5)

  local ground, blood = try_objectives(opening, model), try_losses(opening, before, lore)
  local hp, units = opening:sum("max_hp", { status = "any" }), math.max(opening:count({ status = "any" }), 1)
  local armies = hp + 2 * units
  model.swing = ground + blood / 2
  local shed = ground > 0 and bloodshed(opening, model) or 1
  local stakes = weights.play.ground * armies * shed ^ weights.if_bloodless.ground
  model.point = stakes / (model.swing > 0 and model.swing or NOMINAL_SWING)
  for name, weight in pairs(weights.position) do model.weights[name] = weight * shed ^ (weights.if_bloodless[name] or 0) end
  model.weights.gauge, model.weights.brink = weights.play.gauge * armies, weights.play.brink * stakes
  -- In a large battle, no lead may be worth more than winning.
  model.weights.victory = math.max(model.weights.victory, stakes / 2 + model.weights.gauge + model.weights.brink)
  model.weights.inertia = math.max(weights.play.inertia * shed ^ weights.if_bloodless.inertia * hp / units, 0.1)
  for verb, drains in pairs(found.drains) do
    lore.drains[verb] = drains and weights.play.drain * shed ^ weights.if_bloodless.drain or nil
  end
  if ground == 0 then model.weights.lure = model.weights.lure * weights.play.hunt end
  if #troops > 0 then try_places(opening, before, model) end
  return lore
end

---@param opening Game
---@return Lore
local function take_for_granted(opening)
  local model = { weights = weights.position, objectives = {}, attacks = 4 }
  for n = 1, math.min(#opening.objectives, MOST_OBJECTIVES) do
    model.objectives[n] = {}
    for _, side in ipairs(opening.sides) do model.objectives[n][side.id] = opening.objectives[n].points end
  end
  return { model = model, habits = { hard = {}, thrifty = {}, otherwise = {} }, drains = {}, vital = {}, convoys = false, wary = true }
end

--- What there is to know about the battle that a game is of, with the kinds of unit that it now has.
---@param game Game
---@return Lore
function study.of(game)
  local kinds, seen = {}, {}
  for _, unit in ipairs(game:units({ status = "any" })) do
    local kind = unit.side .. "\t" .. unit.type
    if not seen[kind] then kinds[#kinds + 1], seen[kind] = kind, true end
  end
  table.sort(kinds)
  -- Rules that cannot bear the range, or even the loss of a unit, are played on what can be taken for granted.
  return game:study(work_out, table.concat(kinds, "\n")) or game:study(work_out, "") or game:study(take_for_granted)
end

return study
