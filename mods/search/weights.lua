-- Every number that says what search likes, and how hard it looks.

local weights = {}

--- What a position is worth, in hp. The manual's page on the evaluator explains each.
weights.position = {
  victory = 300,
  unit = 1.1, blow = 0.5, harmless = 2, reserve = 0.6, future = 0.18,
  threat = 0.12, exposure = 0.22, isolation = 2.4, chance = 0.18, doom = 0.55, vital = 24, quarry = 4, margin = 0.25,
  nearness = 3.9, certainty = 0.07, walk_in = 0.45, spread = 0.08, garrison = 0.2, frailty = 1,
  lure = 0.027, company = 0.09, facing = 0.1, aim = 0.4,
}

--- Where only a share of an army can be destroyed in the battle, these are multiplied by that share to this power.
--- Ground then counts for more, and goes to whoever is on it, or very near.
weights.if_bloodless = {
  ground = -1.2, garrison = -1.45, inertia = 0.7, nearness = 1.5, certainty = -0.2, walk_in = 0.7, lure = -0.15,
  unit = 0.7, blow = 0.5, harmless = -0.25, future = 0.2, facing = 0.5,
  threat = -0.2, chance = 0.6, isolation = 0.5, doom = 0.3, drain = -0.85,
}

weights.play = {
  -- All the points at stake, and a gauge at its limit, are worth these shares of the two armies.
  ground = 0.38, gauge = 0.11,
  -- An army that is about to break stands to lose this share of those points.
  brink = 0.2,
  -- An objective holds itself with this share of an average unit's hp.
  inertia = 0.8,
  -- With no objectives, the enemy draws a unit so many times as hard as one would.
  hunt = 6,
  -- A side with no more units than it has attacks fears this much more, as it has none to avenge a loss.
  thinness = 3.5,
  -- With no objectives, a side that is behind has to make a fight of it. Its own losses then count for this share.
  daring = 0.5,
  -- Each hp that an attacker expects to lose takes this many off its blow.
  deterrence = 1.4,
  -- An attack whose samples disagree is expected to gain this share of the guess at it, give or take so many hp.
  expected = 0.5, surprise = 0.8,
  -- What a point is worth when an answer spends it: one of this go, and one of the side's next.
  point = 0.85, later_point = 2,
  -- What it is worth that an attack costs the enemy points of its next go.
  drain = 0.2,
  -- The usual answer is kept unless another beats it by so many standard errors.
  habit = 0.65,
  -- What a unit could do next counts for this much of what it has done, as there may be no points for it.
  prospect = 0.5,
  -- Gains below this are noise, and free orders that chased them would never end.
  least_gain = 0.005,
  -- How far a whole go and its reply, played out, count against the worth of its first stroke; and in a small battle's last turn.
  playout = 0.6, last_playout = 0.9,
  -- Early in the go of a large battle, only this share of the usual strokes are played out.
  early = 0.75,
  -- A stroke is not played out if it gains less than this share of the best one.
  close = 0.1,
  -- Unless the best plan comes out worse than its stroke promised by this much: then as many more are.
  alarm = 6,
}

---@class Level
---@field width integer the orders of each kind that are tried
---@field samples integer how often an order is tried, on other dice each time
---@field crux integer the same for a fight for an objective, where a rare result may be worth more than all the rest
---@field rounds integer how often the better half of the answers to a question are tried
---@field follow integer the attacks whose sequel is looked for, and the enemies that units are gathered against
---@field wild integer the orders that are drawn by lot before a go is given up
---@field plans integer the strokes that are played out to the end of the enemy's reply
---@field replays integer how often each is, on other dice each time
---@field planned integer the most units on the board with which that is done; in the last two turns, four times as many

---@type table<string, Level>
weights.levels = {
  quick = { width = 3, samples = 6, crux = 16, rounds = 1, follow = 1, wild = 8, plans = 0, replays = 0, planned = 0 },
  normal = { width = 5, samples = 12, crux = 36, rounds = 2, follow = 2, wild = 24, plans = 4, replays = 1, planned = 80 },
  strong = { width = 10, samples = 24, crux = 72, rounds = 3, follow = 4, wild = 60, plans = 5, replays = 3, planned = 200 },
}

return weights
