-- What each type of unit can do, found by trying it against a dummy on the range.

local answers = require("answers")
local blows = require("blows")
local range = require("range")
local styles = require("styles")

local duels = {}

local MOST_TRIED, LEAST_EDGE = 6, 0.01
-- A blow that needs a move first counts for less, and less again for each further zone.
local AFTER_A_MOVE, EACH_ZONE = 0.95, 0.04

---@class Findings
---@field arms table<string, Arm> by type
---@field habits Habits
---@field drains table<string, boolean> by verb: whether it costs the enemy points
---@field stationary table<string, boolean> by each verb that names a place: whether its actor stays behind
---@field surcharges table<string, integer> what the questions of each attack spend, by verb
---@field duels table<string, Duel> the one in which each type hits hardest
---@field shells boolean? whether any verb is stationary
---@field aspects table<string, Aspects> by an attack and its distance
---@field costs number[] what each type's best attack spends, as a share of a go's points

--- The unit's moves along the lane. If it has none, an order without actors may be needed first, such as a card.
---@param trial Game
---@param duel Duel
---@param found Findings
---@return Order[], Game
local function moves(trial, duel, found)
  local orders = trial:orders({ unit = duel.unit })
  local first = #orders == 0 and trial:orders({ in_place = true }) or {}
  for n = 1, math.min(#first, MOST_TRIED) do
    local after = #first[n].actors == 0 and trial:try(first[n], 1)
    local enabled = after and not after.question and after:orders({ unit = duel.unit }) or {}
    if after and #enabled > #orders then return moves(after, duel, found) end
  end
  local kept = {}
  for _, order in ipairs(orders) do
    local verb, place = order.verb, order.destination
    if place and found.stationary[verb] == nil and place.zone ~= duel.from.zone then
      local after = trial:try(order, 1)
      found.stationary[verb] = after ~= nil and not after.question and after:unit(duel.unit).at == duel.from
      found.shells = found.shells or found.stationary[verb]
    end
    if place and not found.stationary[verb] then kept[#kept + 1] = order end
  end
  return kept, trial
end

--- Whether the unit has an attack left: as it is, or if it had come from a side and so lay abeam, which the lane does not allow.
---@param trial Game?
---@param duel Duel
---@param found Findings
---@return boolean
local function can_strike(trial, duel, found)
  if #blows.attacks(trial, duel, found) > 0 then return true end
  local abeam = trial and duel.turns and not (trial.over or trial.question) and range.turned(trial, duel, duel.turns[2])
  return #blows.attacks(abeam or nil, duel, found) > 0
end

--- The best blow that the unit has left after a move along the lane.
---@param r Range
---@param trial Game
---@param duel Duel
---@param hp number[] its blows
---@param found Findings
---@return number
local function threat(r, trial, duel, hp, found)
  local best, orders, game = 0, moves(trial, duel, found)
  local on_lane, tried = {}, {}
  for _, zone in ipairs(r.lane) do on_lane[zone.name] = true end
  for _, order in ipairs(orders) do
    local zone = order.destination.zone
    local share = AFTER_A_MOVE - EACH_ZONE * game:distance(duel.from, zone)
    local fresh = on_lane[zone.name] and not tried[zone.name .. order.verb]
    local hope = fresh and hp[game:distance(zone, duel.at, "squares") + 1] or 0
    if hope * share > best then
      tried[zone.name .. order.verb] = true
      if can_strike(game:try(order, 1), duel, found) then best = hope * share end
    end
  end
  return best
end

---@param list number[]
---@return number[]
local function trimmed(list)
  while list[#list] == 0 do list[#list] = nil end
  return list
end

--- Finds the unit's blows and threats at each distance, and gives the duel in which it hits hardest.
---@param r Range
---@param field Game
---@param arm Arm
---@param pair { unit: string, dummy: string }
---@param found Findings
---@return Duel?
local function try_distances(r, field, arm, pair, found)
  local staged, best, most, cost = {}, nil, 0, nil
  for squares = 0, #r.lane * #r.lane[1].squares do
    local at, from = range.mark(r, squares)
    if not at and squares > 0 then break end
    arm.blows[squares + 1] = 0
    if at and from then
      local duel = { unit = pair.unit, dummy = pair.dummy, at = at, from = from, turns = styles.turns(field) }
      local trial = squares == 1 and range.stage(field, duel)
      if trial then moves(trial, duel, found) end -- to learn which verbs are stationary
      local list = blows.all(field, duel, found)
      local hp, spent = blows.hardest(list)
      styles.add(field, duel, list, arm, found)
      staged[squares + 1], arm.blows[squares + 1] = duel, hp
      if hp > most then best, most, cost = duel, hp, spent end
    end
  end
  found.costs[#found.costs + 1] = cost
  for n, hp in ipairs(arm.blows) do
    local duel = staged[n]
    local trial = duel and hp < most and range.stage(field, duel)
    arm.threats[n] = math.max(hp, trial and threat(r, trial, duel, arm.blows, found) or 0)
  end
  local open = staged[#staged] and range.stage(field, staged[#staged])
  for _, order in ipairs(open and moves(open, staged[#staged], found) or {}) do
    arm.pace = math.max(arm.pace, field:distance(r.lane[2], order.destination))
  end
  arm.blows, arm.threats = trimmed(arm.blows), trimmed(arm.threats)
  -- A gap is more likely the fault of the lane than a rule.
  for n = 3, #arm.threats - 1 do
    if arm.threats[n] == 0 then arm.threats[n] = math.min(arm.threats[n - 1], arm.threats[n + 1]) end
  end
  return best
end

--- Whether a blow from two zones or more needs a straight line.
---@param field Game
---@param best Duel
---@param plain string
---@param found Findings
---@return boolean
local function needs_a_line(field, best, plain, found)
  local far = field:distance(best.from, best.at)
  for _, zone in ipairs(far > 1 and best.at.zone.neighbours or {}) do
    if field:distance(best.from, zone) == far then
      local askew = { unit = best.unit, dummy = best.dummy, from = best.from, at = zone.squares[1], terrain = plain, turns = best.turns }
      return blows.best(field, askew, found) == 0
    end
  end
  return false
end

--- Whether another unit on that line stops the blow.
---@param field Game
---@param best Duel
---@param found Findings
---@return boolean
local function needs_a_run(field, best, found)
  local between, dummy = field:between(best.from.zone, best.at.zone)[1], field:unit(best.dummy)
  local screened = between and field:suppose(function(copy)
    if copy:place(between.name):has_room(best.dummy) then copy:spawn({ side = dummy.side, type = dummy.type, at = between.name }) end
  end, 1)
  return screened ~= nil and blows.best(screened, best, found) == 0
end

--- The unit's blow at a type of enemy: half of it with an aide, if that helps. One that cannot be attacked may yet be overrun.
---@param r Range
---@param field Game
---@param duel Duel
---@param usual number
---@param found Findings
---@return number
local function blow_against(r, field, duel, usual, found)
  local hp = blows.best(field, duel, found)
  if r.aide and r.aide ~= duel.unit and hp < usual then
    duel.aide = r.aide
    hp, duel.aide = (hp + blows.best(field, duel, found)) / 2, nil
  end
  local trial = hp == 0 and range.stage(field, duel)
  for _, order in ipairs(trial and moves(trial, duel, found) or {}) do
    if trial and hp == 0 and order.destination == duel.at then hp = answers.effect(trial, order, duel, found.habits.hard) end
  end
  return hp
end

--- The range made plain for one side's type of unit, its id, and the name of that ground.
---@param r Range
---@param type_name string
---@return Game?, string, string?
local function ready(r, type_name)
  local unit = r.ids[r.side .. " " .. type_name]
  local plain = range.plain(r.field, r.field:unit(unit))
  return plain and range.levelled(r, plain), unit, plain
end

--- Finds what a type of unit can do to the commonest enemy on plain ground, unless the other side has shown that.
---@param r Range
---@param type_name string
---@param foes { side: string, type: string }[] the commonest first
---@param found Findings
function duels.study(r, type_name, foes, found)
  if found.arms[type_name] then return end
  local field, unit = ready(r, type_name)
  if not field then return end
  local arm = { blows = {}, threats = {}, against = {}, cover = {}, sides = {}, styles = {}, pace = 0 }
  found.arms[type_name] = arm
  found.duels[type_name] = try_distances(r, field, arm, { unit = unit, dummy = r.ids[foes[1].side .. " " .. foes[1].type] }, found)
end

--- Finds how that changes with the ground, the enemy's type and its own side.
---@param r Range
---@param type_name string
---@param foes { side: string, type: string }[] the commonest first
---@param terrains string[]
---@param found Findings
function duels.refine(r, type_name, foes, terrains, found)
  local arm, best, dummy = found.arms[type_name], found.duels[type_name], r.ids[foes[1].side .. " " .. foes[1].type]
  if not best then return end
  local field, unit, plain = ready(r, type_name)
  if not (field and plain) then return end
  local duel = { unit = unit, dummy = dummy, from = best.from, at = best.at, turns = best.turns }
  local usual = math.max(unpack(arm.blows))
  if not next(arm.cover) then
    arm.straight = needs_a_line(field, duel, plain, found)
    arm.run = arm.straight and needs_a_run(field, duel, found)
    for _, terrain in ipairs(terrains) do
      duel.terrain = terrain
      arm.cover[terrain] = terrain == plain and 1 or blows.best(field, duel, found) / usual
    end
  end
  duel.terrain = nil
  -- Where both sides have a type, the second's is measured against the first's.
  local edge = arm.against[foes[1].type]
  arm.sides[r.side] = edge and edge > 0 and blow_against(r, field, duel, usual, found) / (usual * edge) or nil
  usual = usual * math.max(arm.sides[r.side] or 1, LEAST_EDGE)
  for _, foe in ipairs(foes) do
    duel.dummy = r.ids[foe.side .. " " .. foe.type]
    arm.against[foe.type] = arm.against[foe.type] or blow_against(r, field, duel, usual, found) / usual
  end
end

return duels
