-- A key's block, which is the last of a call's keys.
local block = require('algorithms/block')
local records = require('records')
local Usage = require('usage')

local RULE = { algorithm = block, limit = 1, capacity = 1, window = 0 }

local blocks = {}

-- What is left of the block. With `rebase`, a step back of the clock is stored.
function blocks.leftMs(call, rebase)
  local usage, steppedBack = Usage.load(call, call.keyCount, RULE)
  if steppedBack and rebase then records.write(call, usage) end
  return block.lifeMs(usage)
end

function blocks.impose(call, milliseconds)
  local usage = Usage.load(call, call.keyCount, RULE)
  block.charge(usage, RULE, milliseconds)
  records.write(call, usage)
  return block.lifeMs(usage)
end

return blocks
