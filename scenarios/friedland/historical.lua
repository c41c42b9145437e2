-- The historical battle: a fresh army under Napoleon, against one that has fought since dawn.

rules.modify("charge_damage", "blown-horses", function(_, _, damage)
  return damage - 1
end, { where = { side = "russian", arm = "cavalry" }, help = "Russian horses are blown, and their charges deal 1 less." })

rules.disable("friedland/enemy-losses", { help = "Losses count towards the game, and not towards the battle." })
