-- Batteries stand together when each is in or next to the zone of another.

local chain = {}

--- Splits batteries into those that stand together.
---@param game Game
---@param batteries Unit[]
---@return Unit[][]
function chain.split(game, batteries)
  local chains, unlinked = {}, {}
  for rank, battery in ipairs(batteries) do
    unlinked[battery] = rank
  end
  for _, first in ipairs(batteries) do
    if unlinked[first] then
      local links = { first }
      unlinked[first] = false
      for _, link in ipairs(links) do
        local ranks = {}
        for _, other in ipairs(game:units({ side = link.side, near = link, within = 1 })) do
          if unlinked[other] then ranks[#ranks + 1], unlinked[other] = unlinked[other], false end
        end
        table.sort(ranks)
        for _, rank in ipairs(ranks) do
          links[#links + 1] = batteries[rank]
        end
      end
      chains[#chains + 1] = links
    end
  end
  return chains
end

return chain
