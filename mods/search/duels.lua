-- What each type of unit can do, found by trying it against a dummy on the range.

local answers = require("answers")
local range = require("range")
local weights = require("weights")

local duels = {}

local MOST_PHASES, MOST_TRIED = 6, 6
-- A blow that needs a move first counts for less, and less again for each further zone.
local AFTER_A_MOVE, EACH_ZONE = 0.95, 0.04
-- An attack that is legal is some threat, if only with help.
local LEAST_BLOW = 0.15

---@class Findings
---@field arms table<string, Arm> by type
---@field habits Habits
---@field drains table<string, boolean> by verb: whether it costs the enemy points
---@field stationary table<string, boolean> by each verb that names a place: whether its actor stays behind
---@field surcharges table<string, integer> what the questions of each attack spend, by verb
---@field duels table<string, Duel> the one in which each type hits hardest
---@field shells boolean? whether any verb is stationary
---@field facings boolean? whether units have them
---@field costs number[] what each type's best attack spends, as a share of a go's points

--- The unit's attacks on the dummy, in the first phase of this go that has any.
---@param trial Game?
---@param duel Duel
---@param found Findings
---@return Order[], Game?
local function attacks(trial, duel, found)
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

--- The unit's best blow at the dummy without a move, or 0 if it has none; and the share of a go's points that it spends.
---@param field Game
---@param duel Duel
---@param found Findings
---@return number blow, number? cost, table<string, number> styles the blow of each verb with its words
local function blow(field, duel, found)
  local orders, trial = attacks(range.stage(field, duel), duel, found)
  local best, cost, styles = 0, nil, {}
  for n = 1, math.min(#orders, MOST_TRIED) do
    ---@cast trial Game
    local order, hard = orders[n], found.habits.hard
    local dealt, lost, spent, asked = answers.effect(trial, order, duel, hard)
    if answers.learn(trial, order, duel, found.habits, asked) then dealt, lost, spent = answers.effect(trial, order, duel, hard) end
    if not found.surcharges[order.verb] then
      local least = select(3, answers.effect(trial, order, duel, found.habits.thrifty))
      found.surcharges[order.verb] = math.max(math.floor(least - order.cost), 0)
      found.drains[order.verb] = #asked > 0 and answers.drains(trial, order, duel)
    end
    local net = math.max(dealt - weights.play.deterrence * lost, dealt / 4, LEAST_BLOW)
    if net > best then best, cost = net, spent / math.max(trial.points, 1) end
    styles[order.text:gsub(" (%S+)", { [duel.unit] = "", [duel.dummy] = "" })] = net
  end
  return best, cost, styles
end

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

--- The best blow that the unit has left after a move along the lane.
---@param r Range
---@param trial Game
---@param duel Duel
---@param blows number[]
---@param found Findings
---@return number
local function threat(r, trial, duel, blows, found)
  local best, orders, game = 0, moves(trial, duel, found)
  local on_lane, tried = {}, {}
  for _, zone in ipairs(r.lane) do on_lane[zone.name] = true end
  for _, order in ipairs(orders) do
    local zone = order.destination.zone
    local share = AFTER_A_MOVE - EACH_ZONE * game:distance(duel.from, zone)
    local fresh = on_lane[zone.name] and not tried[zone.name .. order.verb]
    local hope = fresh and blows[game:distance(zone, duel.at, "squares") + 1] or 0
    if hope * share > best then
      tried[zone.name .. order.verb] = true
      if #attacks(game:try(order, 1), duel, found) > 0 then best = hope * share end
    end
  end
  return best
end

--- The unit's blow ahead or, if it has none there, abeam. It leaves the duel turned that way, and notes the arm's arcs.
---@param field Game
---@param duel Duel
---@param arm Arm
---@param found Findings
---@return number blow, number? cost, table<string, number> styles
local function blow_either_way(field, duel, arm, found)
  local hp, cost, styles = blow(field, duel, found)
  if hp > 0 or not found.facings then return hp, cost, styles end
  duel.turn = math.floor(#field.facings / 4 + 0.5)
  hp, cost, styles = blow(field, duel, found)
  if hp > 0 then arm.arcs = { front = 0.6, flank = 1, rear = 0.4 } else duel.turn = nil end
  return hp, cost, styles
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
      local duel = { unit = pair.unit, dummy = pair.dummy, at = at, from = from }
      local trial = squares == 1 and range.stage(field, duel)
      if trial then moves(trial, duel, found) end -- to learn which verbs are stationary
      local hp, spent, styles = blow_either_way(field, duel, arm, found)
      for style, net in pairs(styles) do
        local shares = arm.styles[style] or {}
        for n = #shares + 1, squares do shares[n] = 0 end
        arm.styles[style], shares[squares + 1] = shares, net / hp
      end
      staged[squares + 1], arm.blows[squares + 1] = duel, hp
      if hp > most then best, most, cost = duel, hp, spent end
    end
  end
  found.costs[#found.costs + 1] = cost
  for n, hp in ipairs(arm.blows) do
    local duel = staged[n]
    local trial = duel and hp < most and range.stage(field, { unit = duel.unit, dummy = duel.dummy, at = duel.at, from = duel.from })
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
      return blow(field, { unit = best.unit, dummy = best.dummy, from = best.from, at = zone.squares[1], terrain = plain }, found) == 0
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
  return screened ~= nil and blow(screened, best, found) == 0
end

--- Adds what one side's type of unit can do to the findings.
---@param r Range
---@param type_name string
---@param foes { side: string, type: string }[] the commonest first
---@param terrains string[]
---@param found Findings
function duels.study(r, type_name, foes, terrains, found)
  local unit, dummy = r.ids[r.side .. " " .. type_name], r.ids[foes[1].side .. " " .. foes[1].type]
  local plain = range.plain(r.field, r.field:unit(unit))
  local field = plain and range.levelled(r, plain)
  if not (plain and field) then return end
  local arm = found.arms[type_name]
  if not arm then
    arm = { blows = {}, threats = {}, against = {}, cover = {}, styles = {}, pace = 0 }
    found.arms[type_name] = arm
    found.duels[type_name] = try_distances(r, field, arm, { unit = unit, dummy = dummy }, found)
  end
  local best = found.duels[type_name]
  if not best then return end
  local duel = { unit = unit, dummy = dummy, from = best.from, at = best.at, turn = best.turn }
  local usual = math.max(unpack(arm.blows))
  if not next(arm.cover) then
    arm.straight = needs_a_line(field, duel, plain, found)
    arm.run = arm.straight and needs_a_run(field, duel, found)
    for _, terrain in ipairs(terrains) do
      duel.terrain = terrain
      arm.cover[terrain] = terrain == plain and 1 or blow(field, duel, found) / usual
    end
  end
  duel.terrain = nil
  for _, foe in ipairs(foes) do
    duel.dummy = r.ids[foe.side .. " " .. foe.type]
    if not arm.against[foe.type] then
      local hp = blow(field, duel, found)
      if r.aide and r.aide ~= unit and hp < usual then
        duel.aide = r.aide
        hp, duel.aide = (hp + blow(field, duel, found)) / 2, nil
      end
      -- One that cannot be attacked may yet be overrun.
      local trial = hp == 0 and range.stage(field, duel)
      for _, order in ipairs(trial and moves(trial, duel, found) or {}) do
        if trial and hp == 0 and order.destination == duel.at then hp = answers.effect(trial, order, duel, found.habits.hard) end
      end
      arm.against[foe.type] = hp / usual
    end
  end
end

return duels
