-- Rules 11 to 14: moving alone, in a battle group, or as a pair across a zone border.

local army = require("army")
local formations = require("formations")

rules.movement("march", { -- Rule 11
  help = "A unit moves as many zones as its `move`, in any direction. It stops on entering a zone with enemy troops.",
  allowance = "move",
  halts = { { enemy = { fighting = true } } },
})

--- Rule 13
---@param a Unit
---@param b Unit
---@return boolean
local function side_by_side(a, b)
  local here, there = a.at, b.at
  return math.abs(here.x - there.x) + math.abs(here.y - there.y) == 1 and a.arm ~= "general" and b.arm ~= "general"
end

--- Adds the groups that a unit leads, of the movers around it.
---@param groups Unit[][]
---@param unit Unit
---@param near Unit[]
local function add_groups(groups, unit, near)
  local group, zone = {}, unit.zone
  for _, other in ipairs(near) do
    if other.zone == zone then
      group[#group + 1] = other
    elseif unit.id < other.id and side_by_side(unit, other) then
      groups[#groups + 1] = { unit, other }
    end
  end
  if group[1] == unit and group[2] then groups[#groups + 1] = group end
end

--- The groups worth listing: those in a zone who can still move, and pairs across a border.
---@param game Game
---@param side string
---@return Unit[][]
local function battle_groups(game, side)
  local groups, movers = {}, { side = side, move = { min = 1 } }
  if settings.one_point_per_unit then movers.moved = false end
  local units = game:units(movers)
  movers.within, movers.measure = 1, "squares" -- which takes in the whole of a unit's zone
  for _, unit in ipairs(units) do
    movers.near, movers.ally = unit, unit.ally or false
    local near = game:units(movers)
    if near[2] then add_groups(groups, unit, near) end
  end
  return groups
end

---@param game Game
---@param order Order
---@return { [1]: Unit, [2]: Place }[]?
local function deployment(game, order)
  local units, place = order.units, order.place
  local _, by_road = game:steps(units, place, "march")
  return formations.deploy(game, units, place, by_road, order.formation)
end

rules.action("move", {
  help = "Move a unit, or the units of one zone together. An attack by one of them may follow for the same point.",
  tags = { "movement", "own-point" },
  args = {
    { name = "units", pick = "friends", groups = battle_groups },
    { name = "place", pick = "place", reach = "march" },
    { name = "formation", pick = "word", choices = formations.names, optional = true },
  },
  cost = 1,
  resolve = function(game, order)
    game:move_all(assert(deployment(game, order)))
  end,
})

-- Rules 12 and 13
rules.allow("move", "battle-group", function(_, order)
  local units = order.units
  if #units == 1 then return end
  local troops = army.troops(units)
  local first = troops[1] or units[1]
  local second = #troops == 2 and side_by_side(first, troops[2]) and troops[2] or first
  for _, unit in ipairs(units) do
    if unit.zone ~= first.zone and unit.zone ~= second.zone then
      return false, "a group is the units of one zone, or two side by side across a zone border"
    end
  end
end, { help = "A group is any units of one zone, or two side by side across a zone border. The slowest sets the pace." })

-- Rule 14
rules.allow("move", "formation", function(game, order)
  local name = order.formation
  if not name then return end
  local least, most = formations.strength(name)
  local strength = #army.troops(order.units)
  if strength < least or strength > most then
    return false, ("a %s takes %s units"):format(name, least == most and least or least .. " or " .. most)
  end
  if not deployment(game, order) then
    return false, ("there is no room for a %s in %s"):format(name, order.place.zone.name)
  end
end, { help = "A group may form line (two abreast), column (two in file) or double-line (three or four). Those named first lead." })
