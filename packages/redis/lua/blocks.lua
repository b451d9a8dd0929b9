-- A key's block, which is the last of an account's keys.
local block = require('algorithms/block')

local rule = { algorithm = block, limit = 1, capacity = 1, window = 0 }

return {
  -- What is left of the block. With `rebase`, a step back of the clock is stored.
  leftMs = function(account, rebase)
    local usage, steppedBack = loadUsage(account, account.keyCount, rule)
    if steppedBack and rebase then saveRecord(usage, account.leastLifeMs) end
    return block.lifeMs(usage)
  end,

  -- Never shortens a block. Returns what is left of it.
  impose = function(account, milliseconds)
    local usage = loadUsage(account, account.keyCount, rule)
    block.charge(usage, rule, milliseconds)
    saveRecord(usage, account.leastLifeMs)
    return block.lifeMs(usage)
  end,
}
