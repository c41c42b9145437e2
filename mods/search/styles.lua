-- Which way a unit must face for each of its attacks, and which way it would like its target to face.

local blows = require("blows")

local styles = {}

-- An aspect must add this much to a blow to be worth seeking. It takes many samples to tell, so types with the same attack share them.
local TELLING, SAMPLES = 1.15, 64

--- The turns that put a target in a unit's front, flank and rear, if units have facings.
---@param game Game
---@return integer[]?
function styles.turns(game)
  local half = math.floor(#game.facings / 2)
  return game.stats.facing and { 0, math.ceil(half / 2), half } or nil
end

---@class Aspects what a blow is multiplied by, against one at a dummy that faces it
---@field least number
---@field telling table<integer, number> by the facings that the dummy is turned away, where that is more

---@param field Game
---@param duel Duel
---@param order string
---@param found Findings
---@return Aspects
local function try_aspects(field, duel, order, found)
  local hp, aspects = {}, { least = 1, telling = {} }
  for aspect = 0, duel.turns and duel.turns[#duel.turns] or -1 do
    duel.aspect = aspect
    hp[aspect + 1] = blows.hardest(blows.all(field, duel, found, order, SAMPLES))
  end
  duel.aspect = nil
  if (hp[1] or 0) == 0 then return aspects end
  aspects.least = math.min(unpack(hp)) / hp[1]
  for n, blow in ipairs(hp) do aspects.telling[n - 1] = blow / hp[1] > TELLING * aspects.least and blow / hp[1] or nil end
  return aspects
end

--- Notes a style's blow at one distance.
---@param arm Arm
---@param style Style which has no blows yet
---@param squares integer
---@param hp number
local function note(arm, style, squares, hp)
  for _, known in ipairs(arm.styles) do
    local alike = known.order == style.order and known.aspect == style.aspect
    if alike and table.concat(known.arcs or {}) == table.concat(style.arcs or {}) then style = known end
  end
  if #style.blows == 0 then table.insert(arm.styles, style) end
  for n = #style.blows + 1, squares do style.blows[n] = 0 end
  style.blows[squares + 1] = hp
end

--- Adds one of a duel's blows to an arm's styles, and the same at each aspect that tells.
---@param field Game
---@param duel Duel
---@param blow Strike
---@param arm Arm
---@param found Findings
local function add(field, duel, blow, arm, found)
  local squares = field:distance(duel.from.zone, duel.at, "squares")
  local arcs = duel.turns and #blow.arcs < #duel.turns and blow.arcs or nil
  local attack = blow.order .. " " .. table.concat(arcs or {})
  -- What does not tell near by will not from further off.
  local nearer = found.aspects[attack .. squares - 1]
  local aspects = found.aspects[attack .. squares] or nearer and not next(nearer.telling) and nearer
    or try_aspects(field, duel, blow.order, found)
  found.aspects[attack .. squares] = aspects
  note(arm, { order = blow.order, arcs = arcs, blows = {} }, squares, blow.hp * aspects.least)
  for aspect = 0, #field.facings do
    local factor = aspects.telling[aspect]
    if factor then note(arm, { order = blow.order, arcs = arcs, aspect = aspect, blows = {} }, squares, blow.hp * factor) end
  end
end

--- Adds a duel's blows to an arm's styles. A shortlist prices each by its cheapest answers, so one that needs dearer ones than
--- its rivals counts for less.
---@param field Game
---@param duel Duel
---@param list Strike[]
---@param arm Arm
---@param found Findings
function styles.add(field, duel, list, arm, found)
  local thriftiest = 0
  for _, blow in ipairs(list) do thriftiest = math.max(thriftiest, blow.thrift) end
  for _, blow in ipairs(list) do
    blow.hp = blow.hp * blow.thrift / thriftiest
    add(field, duel, blow, arm, found)
  end
end

return styles
