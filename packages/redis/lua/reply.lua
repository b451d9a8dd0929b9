-- The batch's reply, which src/replies.ts reads: one flat list. It starts with room for a call of one rule.
local LARGEST_EXACT = 2 ^ 52

local reply, replySize = { redisNow, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, 1

-- Measures an account's usages, and adds its answer. With `steady`, that says how long it stays the same.
local function addResult(account, steady)
  local rules, list, start = account.rules, reply, replySize
  local size, largest = start + 2, account.blockedMs
  list[start + 1] = 0
  list[start + 2] = largest
  for index = 1, #rules do
    local usage = account[index]
    local waitMs, delayMs, time, used = usage.waitMs, usage.delayMs, usage.time, usage.used
    local remaining, resetMs, refillMs = measure(usage, rules[index])
    list[size + 1] = waitMs
    list[size + 2] = delayMs
    list[size + 3] = remaining
    list[size + 4] = resetMs
    list[size + 5] = refillMs
    list[size + 6] = usage.generation
    list[size + 7] = time
    list[size + 8] = used
    size = size + 8
    largest = largest + waitMs + delayMs + remaining + resetMs + refillMs + used + (time > 0 and time or 0)
  end
  if steady then list[start + 1] = require('steadiness')(account) end
  replySize = size

  -- Redis and its clients damage large integers, so those go as text. No number is above `largest`.
  if largest < LARGEST_EXACT then return end
  for index = start + 2, size do
    local number = list[index]
    if number >= LARGEST_EXACT then list[index] = number == math.huge and 'Infinity' or string.format('%.17g', number) end
  end
end
