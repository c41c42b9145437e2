-- A firing range: an emptied copy of the opening position, with one lane of plain ground on which to try a unit against a dummy.

local range = {}

local LENGTH, MOST_ENDS, MOST_TURNS, GLIMPSES = 10, 24, 5, 200

---@class Range
---@field field Game in its side's go
---@field side string
---@field lane Place[] zones in a line. The unit stands on the second, so that it can back off.
---@field ids table<string, string> a unit of each "side type"
---@field aide string? one of the side's few frail units, which may be a leader

--- One zone in every few, so that a large map costs no more than a small one.
---@param game Game
---@return Place[]
function range.glimpses(game)
  local step, zones = math.ceil(math.sqrt(game.width * game.height / GLIMPSES)), {}
  for y = 1, game.height, step do
    for x = 1, game.width, step do zones[#zones + 1] = game:zone(x, y) end
  end
  return zones
end

--- The commonest ground on which a unit can stand.
---@param game Game
---@param unit Unit
---@return string?
function range.plain(game, unit)
  local counts, commonest = {}, nil
  for _, zone in ipairs(range.glimpses(game)) do
    local square = zone.squares[1]
    if square:is_open(unit) then
      local name = square.terrain.name
      counts[name] = (counts[name] or 0) + 1
      if counts[name] > (counts[commonest or ""] or 0) then commonest = name end
    end
  end
  return commonest
end

---@param game Game
---@return Place[]
local function lane_of(game)
  local lane, across = {}, game.width >= game.height
  for n = 1, math.min(LENGTH, math.max(game.width, game.height)) do
    lane[n] = across and game:zone(n, math.ceil(game.height / 2)) or game:zone(math.ceil(game.width / 2), n)
  end
  if #lane < 4 then table.insert(lane, 1, lane[1]) end
  return lane
end

--- How many orders a few of a side's units have.
---@param game Game
---@param side string
---@return integer
local function freedom(game, side)
  local units, orders = game:units({ side = side }), 0
  for n = 1, #units, math.ceil((#units + 1) / 12) do orders = orders + #game:orders({ unit = units[n] }) end
  return orders
end

--- The start of one of a side's first goes, if nobody moves: that in which it is least hindered, as by the weather.
---@param opening Game
---@param side string
---@return Game?
local function fair_day(opening, side)
  local game, best, most = opening, nil, -1 ---@type Game?
  for _ = 1, MOST_ENDS * #opening.sides do
    if not game or game.over or game.turn > MOST_TURNS then break end
    if not game.question and game.side == side and game.phasing == side and not (best and game.turn == best.turn) then
      local orders = freedom(game, side)
      if orders > most then best, most = game, orders end
    end
    game = game:try(game:order("end") or game:orders({ in_place = true })[1] or game:orders()[1] or "end", 1)
  end
  return best
end

--- Sets up a range for a side, unless its go cannot be reached.
---@param opening Game
---@param side string
---@param troops { side: string, type: string }[] every kind of unit in the battle
---@return Range?
function range.new(opening, side, troops)
  local game = fair_day(opening, side)
  if not game then return nil end
  local lane, ids = lane_of(game), {}
  local field = game:suppose(function(copy)
    for _, unit in ipairs(copy:units()) do copy:withdraw(unit) end
    for _, kind in ipairs(troops) do
      local alike = copy:units({ side = kind.side, type = kind.type, status = "reserve" })
      ids[kind.side .. " " .. kind.type] = (alike[math.ceil(#alike / 2)] or copy:spawn({ side = kind.side, type = kind.type })).id
    end
    for n = 2, #lane do
      if lane[n]:edge(lane[n - 1]) then copy:set_edge(lane[n], lane[n - 1], nil) end
    end
  end, 1)
  if not field or field.over then return nil end
  local frail = field:units({ side = side, status = "reserve", max_hp = 1 })
  local aide = frail[1] and 2 * #frail < field:count({ side = side, status = "reserve" }) and frail[1].id or nil
  return { field = field, side = side, lane = lane, ids = ids, aide = aide }
end

--- The range with its lane all of one ground.
---@param r Range
---@param terrain string
---@return Game?
function range.levelled(r, terrain)
  return (r.field:suppose(function(copy)
    for _, zone in ipairs(r.lane) do copy:set_terrain(zone, terrain) end
  end, 1))
end

--- The square of the lane that lies so many squares ahead of the unit's zone, and the square of that zone from which it is faced.
---@param r Range
---@param squares integer
---@return Place? target, Place? from
function range.mark(r, squares)
  local game, home = r.field, r.lane[2]
  for n = 2, #r.lane do
    for _, square in ipairs(r.lane[n].squares) do
      if game:distance(home, square, "squares") == squares then
        local from
        for _, own in ipairs(home.squares) do
          local nearer = not from or game:distance(own, square, "squares") < game:distance(from, square, "squares")
          if own ~= square and nearer then from = own end
        end
        return from and square, from
      end
    end
  end
end

---@class Duel
---@field unit string
---@field dummy string
---@field from Place
---@field at Place where the dummy stands
---@field turns integer[]? the facings to turn the unit by, to have the dummy in its front, flank and rear
---@field aspect integer? the facings by which the dummy is turned from the unit
---@field terrain string? what it stands on
---@field aide string? who stands with the unit

--- Turns a unit so many facings away from a place, if it has one of the map's.
---@param copy Game
---@param id string
---@param place Place
---@param turn integer
local function face(copy, id, place, turn)
  local unit, number = copy:unit(id), {}
  for n, facing in ipairs(copy.stats.facing and unit.at and copy.facings or {}) do number[facing] = n end
  local ahead = next(number) and number[unit.facing or ""] and number[copy:direction(unit.at, place) or ""]
  if ahead then unit.facing = copy.facings[(ahead + turn - 1) % #copy.facings + 1] end
end

--- A position with the unit turned so many facings away from the dummy.
---@param trial Game
---@param duel Duel
---@param turn integer
---@return Game?
function range.turned(trial, duel, turn)
  return (trial:suppose(function(copy) face(copy, duel.unit, duel.at, turn) end, 1))
end

--- The position in which the two face each other, if they can be put there.
---@param field Game
---@param duel Duel
---@param turn integer? the facings by which the unit is turned away
---@return Game?
function range.stage(field, duel, turn)
  local trial = field:suppose(function(copy)
    if duel.terrain then copy:set_terrain(duel.at, duel.terrain) end
    for _, pair in ipairs({ { duel.unit, duel.from, duel.at, turn or 0 }, { duel.dummy, duel.at, duel.from, duel.aspect or 0 } }) do
      local unit, place = copy:unit(pair[1]), copy:place(pair[2].name)
      if unit.status ~= "eliminated" and place:has_room(unit) then copy:move(unit, place) end
      face(copy, pair[1], pair[3], pair[4])
    end
    if duel.aide and copy:place(duel.from.name):has_room(duel.aide) then copy:move(duel.aide, duel.from.name) end
  end, 1)
  return trial and not (trial.over or trial.question) and trial:unit(duel.unit).at and trial:unit(duel.dummy).at and trial or nil
end

return range
