-- Step for step as the memory ledger does it. The keys are one for each rule, and the block. All are read before any
-- is charged, so a key that holds something else fails the call with nothing charged.
local records = require('records')
local reply = require('reply')
local Usage = require('usage')

return function(call, cost, hold)
  local rules, usages = call.rules, {}
  local blockedMs = records.mayExist(call.keysBefore + call.keyCount) and require('blocks').leftMs(call, true) or 0
  -- A slot may come free at any moment, so such a denial is never steady.
  local allowed, steady, blockFor = blockedMs == 0, not hold, 0
  for index = 1, #rules do
    local rule = rules[index]
    local usage, steppedBack = Usage.load(call, index, rule)
    if steppedBack then records.write(call, usage) end
    -- A call that a client library sends again must not be kept out by the slot that it took the first time.
    if rule.lease and usage.used > 0 and usage.detail:has(hold) then
      rule.algorithm.release(usage, hold)
      records.write(call, usage)
    end
    local carriedOver = usage.rule ~= rule and Usage.adopt(usage, rule)
    Usage.ask(usage, cost)
    if carriedOver and cost > 0 and cost <= rule.capacity then records.write(call, usage) end
    if usage.waitMs > 0 then allowed, blockFor = false, math.max(blockFor, rule.blockFor) end
    steady = steady and not carriedOver
    usages[index] = usage
  end
  if blockFor > 0 and blockedMs == 0 then blockedMs = require('blocks').impose(call, blockFor) end

  for index = 1, #rules do
    local usage, rule = usages[index], rules[index]
    if allowed and cost > 0 then
      rule.algorithm.charge(usage, rule, cost, hold)
      records.write(call, usage)
    end
    Usage.measure(usage)
  end
  return reply(usages, blockedMs, not allowed and steady and require('steadiness')(usages, blockedMs) or 0)
end
