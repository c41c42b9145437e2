-- Rules 16 to 19: musketry, shot, howitzers and canister.

local GUNS = { arm = "artillery" }

-- Rule 16. Generals take no room, and so never block.
rules.sight("line-of-fire", {
  help = "Woods, buildings and the units of either side block a line of fire. Generals do not.",
  terrain = "blocks_fire",
  units = { size = true },
})

-- Rule 3
rules.stat("hill_bonus", function(_, unit)
  return unit.at and unit.at.terrain.gun_bonus or 0
end, { where = GUNS, help = "Zones that the ground adds to its range." })

rules.modify("fire_range", "guns-on-a-hill", function(_, unit, range)
  return range + unit.hill_bonus
end, { where = GUNS, help = "Guns on a hill reach one zone further, except with canister." })

--- The lowest d6 that hits, and the damage. A 1 needs no roll.
---@param game Game
---@param order Order
---@return integer to_hit, integer damage
local function effect(game, order)
  local unit, ammunition = order.unit, order.ammunition
  if ammunition == "canister" then return 1, unit.canister_damage end
  local far = game:distance(unit, order.target, unit.measure) > 1
  local damage = far and unit.far_fire_damage or unit.fire_damage
  return ammunition == "howitzer" and unit.howitzer_hit or unit.hit, damage
end

rules.action("fire", {
  help = "Fire at an enemy. Guns fire shot, a howitzer to reach into cover, or canister, which is deadly at one zone.",
  tags = { "attack" },
  args = {
    { name = "unit", pick = "friend", where = { fire_range = true }, refusal = "only infantry and artillery fire" },
    { name = "target", pick = "enemy", range = "fire_range", measure = "measure" },
    { name = "ammunition", pick = "word", choices = { "shot", "howitzer", "canister" }, default = "shot" },
  },
  cost = 1,
  resolve = function(game, order)
    local unit, target = order.unit, order.target
    local to_hit, damage = effect(game, order)
    to_hit = game:value("to_hit", order, to_hit)
    local weapon = unit.arm == "artillery" and order.ammunition or "muskets"
    local roll
    if to_hit > 1 then
      game:log("%s fired %s at %s, needing %s or more.", unit, weapon, target, to_hit)
      roll = game:roll(6)
    else
      game:log("%s fired %s at %s, and hit without a roll.", unit, weapon, target)
    end
    local hit = not roll or roll >= to_hit
    if hit then
      game:damage(target, damage, { by = unit, cause = weapon })
    else
      game:log("A miss.")
    end
    game:emit("fired", { unit = unit, target = target, roll = roll, hit = hit, order = order })
  end,
})

rules.allow("fire", "muskets", function(_, order)
  if order.ammunition ~= "shot" then return false, "only artillery has " .. order.ammunition .. " ammunition" end
end, {
  where = { canister_range = false },
  help = "Infantry fires muskets, and hits on a die of its `hit` or more. Only guns choose their ammunition.",
})

-- Rule 19
rules.allow("fire", "no-generals", function(_, order)
  if order.target.arm == "general" then return false, "artillery cannot target a general" end
end, { where = GUNS, help = "Guns may not fire at a general." })

-- Rule 18
rules.allow("fire", "canister-range", function(game, order)
  local range = order.ammunition == "canister" and order.unit.canister_range
  if range and game:distance(order.unit, order.target) > range then
    return false, range == 1 and "canister reaches only 1 zone" or ("canister reaches only %d zones"):format(range)
  end
end, {
  where = { canister_range = true },
  help = "Canister hits without a roll, but reaches only as far as the battery's `canister_range`.",
})

-- Rules 17 and 18
rules.allow("fire", "cover", function(game, order)
  local terrain = order.target.at.terrain
  if not (terrain.shelters or terrain.screens) or order.ammunition == "howitzer" then return end
  if terrain.shelters then return false, "only a howitzer reaches a unit in a " .. terrain.name end
  if game:distance(order.unit, order.target) > 1 then
    return false, "beyond one zone, only a howitzer reaches a unit in " .. terrain.name
  end
end, { where = GUNS, help = "Of gunfire, only a howitzer reaches into a building, or into woods more than one zone away." })

-- Rules 16 and 18
rules.allow("fire", "line-of-fire", function(game, order)
  if order.unit.arm == "artillery" and order.ammunition ~= "canister" then return end
  local blocker = game:blocker(order.unit, order.target, "line-of-fire")
  if not blocker then return end
  local square = game:place(blocker)
  local what = blocker == square and "the " .. square.terrain.name or blocker.id
  return false, ("the line of fire is blocked by %s at %s"):format(what, square.name)
end, { help = "Muskets and canister need a clear line of fire. Shot and howitzers pass over everything." })
