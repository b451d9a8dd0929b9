-- Admits a call that fits now, or will within `maxWait`, and holds it until it does.
local bucket = require('algorithms/bucket')

local tokenBucket = setmetatable({}, bucket)

function tokenBucket.waitMs(state, terms, cost)
  return math.max(0, bucket.fitMs(state, terms, cost) - terms.maxWait)
end

tokenBucket.delayMs = bucket.fitMs

return tokenBucket
