-- A key's block, kept like any usage: a window that is full. Its cost is the milliseconds to last, at least.
local block = setmetatable({}, { __index = require('algorithms/fixed-window') })

function block.charge(state, _, milliseconds)
  state.time = math.min(state.time, -milliseconds)
  state.used = 1
end

return block
