-- A stroke is an order with what it leads to in the same go: the attack after a move, the move after an attack, the friends who
-- march free, the fight that it makes compulsory. Strokes are compared by what they gain for each point.

local mind = require("mind")
local weights = require("weights")

local strokes = {}

local MOST_PHASES, MOST_IN_A_BAND, MOST_FOLLOWERS = 4, 4, 8

---@class Stroke
---@field order Order its first
---@field first Step after that one
---@field gain number
---@field spent number
---@field rate number

---@param order Order
---@param first Step
---@param gain number
---@param spent number
---@return Stroke
function strokes.new(order, first, gain, spent)
  local rate = gain > weights.play.least_gain and gain / (math.max(spent, 0) + 0.1) or math.min(gain, 0)
  return { order = order, first = first, gain = gain, spent = spent, rate = rate }
end

--- The best of the attacks that a shortlist asks for, in this phase or the first later one of the go that has any.
--- One that loses is left out, unless the phase cannot be ended without it.
---@param m Mind
---@param step Step
---@param wanted ShortlistOptions
---@return Step? after, number gain
local function fight(m, step, wanted)
  local start = step.game
  wanted.in_place, wanted.luck, wanted.most = true, m.luck, math.ceil(m.level.width / 2)
  for _ = 1, MOST_PHASES do
    local best
    for _, idea in ipairs(m.judge:shortlist(step.game, wanted).attacks) do
      local after = mind.attack(m, step, idea)
      if after and (not best or after.worth > best.worth) then best = after end
    end
    if best and (best.worth > step.worth or not step.game:order("end")) then return best, best.worth - step.worth end
    local later = not best and step.game.phase and mind.step(m, step, "end", 1)
    if not (later and mind.same_go(later.game, start)) then break end
    step = later
  end
  return nil, 0
end

--- A guess at what the moves that are now free would gain.
---@param m Mind
---@param game Game
---@param units Unit[]? only theirs, and only the best
---@param known table<string, number>? in which to note the followers, who need not be tried as leaders
---@return number
local function free_moves(m, game, units, known)
  local total, list = 0, m.judge:shortlist(game, { free = true, units = units, most = units and 1 or MOST_FOLLOWERS, luck = m.luck })
  for _, idea in ipairs(list.moves) do
    total = total + idea.gain
    if known then known[idea.order.verb .. " " .. idea.order.actors[1].id] = 0 end
  end
  return total
end

--- What an attack on an enemy in a later phase would gain as things stand, so that a newcomer gets credit only for the rest.
---@param m Mind
---@param root Step
---@param target Unit?
---@param known table<string, number>
---@return number
local function already(m, root, target, known)
  if not (target and root.game.phase) then return 0 end
  known[target.id] = known[target.id] or select(2, fight(m, root, { target = target }))
  return known[target.id]
end

--- A move, and the attack that it allows or compels.
---@param m Mind
---@param root Step
---@param idea Idea
---@param known table<string, number>
---@return Stroke?
local function journey(m, root, idea, known)
  local first = mind.step(m, root, idea.order)
  if not first then return nil end
  local gain, spent = first.worth - root.worth, first.spent
  if mind.same_go(first.game, root.game) then
    if m.lore.convoys and spent > 0 then gain = gain + free_moves(m, first.game, nil, known) end
    local actors = idea.order.actors
    local near = idea.target or root.game.phase and first.game:count({ enemy_of = m.side, near = idea.order.destination }) > 0
    if near or not first.game:order("end") then
      local after, more = fight(m, first, { units = actors })
      if after then
        local with = strokes.new(idea.order, first, gain + more - already(m, root, idea.target, known), after.spent)
        if more < 0 or with.rate > strokes.new(idea.order, first, gain, spent).rate then return with end
      end
    end
  end
  return strokes.new(idea.order, first, gain, spent)
end

--- Sends one unit after another against an enemy, and gives the first order of as many as gain most for each point.
---@param m Mind
---@param root Step
---@param target Unit
---@param known table<string, number>
---@return Stroke?, number most that any number of them gain
function strokes.band(m, root, target, known)
  local step, best, order, first, most = root, nil, nil, nil, 0
  local vital = mind.ward(m, target)
  for _ = 1, root.game.phase and MOST_IN_A_BAND or 2 * MOST_IN_A_BAND do
    local list = m.judge:shortlist(step.game, { target = target, most = 1, luck = m.luck })
    local attack, sally = list.attacks[1], list.sallies[1]
    local idea = attack and (not sally or attack.cost == 0 or attack.gain >= sally.gain) and attack or sally
    local after = idea and mind.step(m, step, idea.order, math.ceil(m.level.samples / 2))
    if not (idea and after) then break end
    step, order, first = after, order or idea.order, first or after
    local goes_on, later = mind.same_go(step.game, root.game), 0
    if goes_on and root.game.phase and idea == sally then
      later = select(2, fight(m, step, { target = target })) - already(m, root, target, known)
    end
    local stroke = strokes.new(order, first, step.worth - root.worth + later, step.spent)
    if (step ~= first or later ~= 0) and (not best or stroke.rate > best.rate) then best = stroke end
    most = math.max(most, stroke.gain)
    if vital and not step.game:unit(target).at then target = vital end
    if not (goes_on and step.game:unit(target).at) then break end
  end
  return best, most
end

--- The enemies worth a band: whoever shields a vital unit within reach, and, where the fighting comes later, the likeliest others.
---@param m Mind
---@param game Game
---@param list Shortlist
---@return Unit[]
local function quarries(m, game, list)
  local found, seen = {}, {}
  for _, ideas in ipairs({ list.sallies, list.attacks }) do
    for _, idea in ipairs(ideas) do
      local target = idea.target --[[@as Unit]]
      if not seen[target.id] and (mind.ward(m, target) or game.phase and ideas == list.sallies and #found < m.level.follow) then
        found[#found + 1], seen[target.id] = target, true
      end
    end
  end
  return found
end

--- Best first, and otherwise in the order in which they were found.
---@generic T: { rate: number }
---@param found T[]
---@return T[]
function strokes.sorted(found)
  local place = {}
  for n, stroke in ipairs(found) do place[stroke] = n end
  table.sort(found, function(a, b) return a.rate > b.rate or a.rate == b.rate and place[a] < place[b] end)
  return found
end

--- Tries those ideas of a shortlist that are free, or those that are not.
---@param m Mind
---@param root Step
---@param list Shortlist
---@param free boolean
---@param found Stroke[] to add to
---@param known table<string, number>
local function try_ideas(m, root, list, free, found, known)
  local attacks, width = {}, m.level.width
  for _, idea in ipairs(list.attacks) do
    local first = (idea.cost == 0) == free and #attacks < width and not mind.is_spent(m) and mind.attack(m, root, idea)
    if first then attacks[#attacks + 1] = strokes.new(idea.order, first, first.worth - root.worth, first.spent) end
  end
  for n, stroke in ipairs(strokes.sorted(attacks)) do
    local actors = stroke.order.actors
    if n <= m.level.follow and stroke.spent > 0 and #actors > 0 and mind.same_go(stroke.first.game, root.game) then
      stroke = strokes.new(stroke.order, stroke.first, stroke.gain + free_moves(m, stroke.first.game, actors), stroke.spent)
    end
    found[#found + 1] = stroke
  end
  for _, ideas in ipairs({ list.sallies, list.moves }) do
    local last, cheap = #found + width, 0
    for _, idea in ipairs(ideas) do
      local order = idea.order
      local text = (idea.cost == 0) == free and #found < last and order.text
      local follows = text and ideas == list.moves and known[order.verb .. " " .. order.actors[1].id]
      if text and not (known[text] or follows or mind.is_spent(m)) then
        local stroke = journey(m, root, idea, known)
        found[#found + 1], known[text] = stroke, 0
        -- Where friends can follow, a unit that goes alone leaves room for one more.
        if stroke and m.lore.convoys and not free and cheap < width and stroke.gain == stroke.first.worth - root.worth then
          last, cheap = last + 1, cheap + 1
        end
      end
    end
  end
end

--- Where the fighting comes in a later phase, those who can take no part in it move first, as that is quickly decided.
---@param m Mind
---@param root Step
---@param list Shortlist
---@return Stroke?
local function quiet_move(m, root, list)
  for _, idea in ipairs(root.game.phase and list.moves or {}) do
    if idea.cost == 0 and #m.judge:shortlist(root.game, { units = idea.order.actors, most = 1, luck = m.luck }).sallies == 0 then
      local stroke = journey(m, root, idea, {})
      if stroke and stroke.rate > 0 then return stroke end
    end
  end
end

--- A follower has one free move. It should not spend that on marching if it could come to blows.
---@param m Mind
---@param root Step
---@param march Stroke
---@return Stroke
local function best_use(m, root, march)
  local best, most = march, march.gain
  for _, idea in ipairs(m.judge:shortlist(root.game, { units = march.order.actors, free = true, most = 2, luck = m.luck }).sallies) do
    local stroke = idea.gain > most and root.game.points > 0 and journey(m, root, idea, {})
    local worth = stroke and weights.play.prospect * stroke.gain + (1 - weights.play.prospect) * (stroke.first.worth - root.worth)
    if stroke and worth > most and stroke.rate > 0 then best, most = stroke, worth end
  end
  return best
end

--- The strokes that spend points, where free moves can wait. Each is then kept until it brings on an attack or the points are gone.
---@param m Mind
---@param root Step
---@param list Shortlist
---@return Stroke[]
local function spending(m, root, list)
  local found, tried = {}, 0
  for _, idea in ipairs(list.sallies) do
    local first = idea.cost == 0 and tried < 2 * m.level.width and mind.step(m, root, idea.order)
    if first then
      local after, gain = fight(m, first, { units = idea.order.actors })
      gain = gain + first.worth - root.worth
      tried, found[#found + 1] = tried + 1, after and after.spent > 0 and strokes.new(idea.order, first, gain, after.spent) or nil
    end
  end
  try_ideas(m, root, m.judge:shortlist(root.game, { paid = true, most = m.level.width, luck = m.luck }), false, found, {})
  return strokes.sorted(found)
end

--- The strokes that a shortlist suggests, best first.
---@param m Mind
---@param root Step
---@param list Shortlist
---@return Stroke[]
function strokes.find(m, root, list)
  local found, known = { (quiet_move(m, root, list)) }, {}
  if found[1] then return found end
  local paid = m.lore.patient and root.game.points > 0 and spending(m, root, list)
  if paid and paid[1] and paid[1].rate > 0 then return paid end
  try_ideas(m, root, list, true, found, known)
  -- What is free now may not be after another order.
  local best = strokes.sorted(found)[1]
  if best and best.rate > 0 and best.spent <= 0 and not root.game.phase then
    return m.lore.convoys and best.order.destination and { best_use(m, root, best) } or found
  end
  try_ideas(m, root, list, false, found, known)
  for _, target in ipairs(quarries(m, root.game, list)) do
    found[#found + 1] = not mind.is_spent(m) and strokes.band(m, root, target, known) or nil
  end
  return strokes.sorted(found)
end

return strokes
