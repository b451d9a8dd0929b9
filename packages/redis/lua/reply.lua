-- An account's answer, which src/replies.ts reads: how long a denial stays the same, what is left of the block, and
-- then RULE_NUMBERS for each rule. `size` is how many entries of the reply come before.
local RULE_NUMBERS = 10
local LARGEST_EXACT = 2 ^ 52

function addRuleResult(size, waitMs, delayMs, usedUnits, remaining, resetMs, refillMs)
  reply[size + 1] = waitMs
  reply[size + 2] = delayMs
  reply[size + 3] = remaining
  reply[size + 4] = resetMs
  reply[size + 5] = refillMs
  reply[size + 6] = generation
  reply[size + 7] = time
  reply[size + 8] = used
  reply[size + 9] = usedUnits
  reply[size + 10] = type(detail) == 'number' and detail or 0
end

-- Redis and its clients damage large integers, so those go as text.
function protectLargeNumbers(from, to)
  for index = from, to do
    local number = reply[index]
    if number >= LARGEST_EXACT then reply[index] = number == math.huge and 'Infinity' or string.format('%.17g', number) end
  end
end

-- While a call asks its other rules, the usage in hand waits where its result will stand.
function setUsageAside(size, waitMs, delayMs)
  addRuleResult(size, waitMs, delayMs, 0, detail, 0, 0)
end

-- Returns the wait and the delay.
function takeUsageBack(size, position)
  key, at, limit, capacity = KEYS[position], now, ruleLimit, ruleCapacity
  detail, generation, time, used = reply[size + 3], reply[size + 6], reply[size + 7], reply[size + 8]
  return reply[size + 1], reply[size + 2]
end
