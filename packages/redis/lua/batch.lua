-- Reads the parts of a batch into main.lua's variables. Each is known by where it starts. Most fields are text, ended by
-- a zero, and `+ 0` makes a number of one.
local RUN = 'sBBssss'
local ACCOUNT = 'sssssss'
local RULE = 'ssssBBB'
-- These follow a RULE if any of them is not 0.
local RARE_TERMS = 'ssss'
-- Numbers in a list have one width, so that any can be read alone.
local LISTED = 'c24'
local LISTED_BYTES = 24
-- Under a test clock, real time says nothing about when a key has expired.
local TEST_LIFE_MS = 60000

function listed(listAt, before)
  return read(LISTED, batch, listAt + before * LISTED_BYTES) + 0
end

-- A run's accounts follow it.
function readRun()
  local bytes
  operation, isPlain, callCount, accountCount, keysInCall, usageCount, bytes, firstAccountAt = read(RUN, batch, runAt)
  isPlain, accountCount, keysInCall, usageCount = isPlain == 1, accountCount + 0, keysInCall + 0, usageCount + 0
  nextRunAt = firstAccountAt + bytes
  -- Calls that take turns among several rules would otherwise decode each again and again.
  decoded = callCount > 1 and usageCount > 1 and {}
end

-- An account's rules follow it, and then its list of numbers.
function readAccount(position)
  if position == accountAt then return end
  accountAt = position
  if decoded and decoded[position] then
    keyCount, ruleCount, now, leastLifeMs, callCost, slot, firstRuleAt, numbersAt, nextAccountAt = unpack(decoded[position])
    return
  end
  local testTime, ruleBytes, numberBytes
  keyCount, ruleCount, testTime, callCost, slot, ruleBytes, numberBytes, firstRuleAt = read(ACCOUNT, batch, position)
  keyCount, ruleCount, callCost, numbersAt = keyCount + 0, ruleCount + 0, callCost + 0, firstRuleAt + ruleBytes
  now, leastLifeMs, nextAccountAt = redisNow, 1, numbersAt + numberBytes
  if testTime ~= '' then now, leastLifeMs = testTime + 0, TEST_LIFE_MS end
  if decoded and accountCount > 1 then
    decoded[position] = { keyCount, ruleCount, now, leastLifeMs, callCost, slot, firstRuleAt, numbersAt, nextAccountAt }
  end
end

-- Puts the account's rule number `index` in hand. They must be read in order.
function readRule(index)
  local position = index == 1 and firstRuleAt or nextRuleAt
  if position == ruleAt then return end
  ruleAt = position
  if decoded and decoded[position] then
    algorithm, ruleLimit, window, ruleCapacity, maxWait, lease, blockFor, warmUp, align, periodEndsAt, nextRuleAt, container, windowCount, grantOffset = unpack(decoded[position])
    return
  end
  decodeRule(position)
  container = algorithm.container()
  if index == 1 then windowCount = 0 end
  grantOffset = algorithm == 'fixed-window' and ruleCount - index + windowCount + 1
  if grantOffset then windowCount = windowCount + 1 end
  if decoded then
    decoded[position] = { algorithm, ruleLimit, window, ruleCapacity, maxWait, lease, blockFor, warmUp, align, periodEndsAt, nextRuleAt, container, windowCount, grantOffset }
  end
end

function decodeRule(position)
  local hasRareTerms
  algorithm, ruleLimit, window, ruleCapacity, align, periodEndsAt, hasRareTerms, nextRuleAt = read(RULE, batch, position)
  ruleLimit, window, ruleCapacity, align = ruleLimit + 0, window + 0, ruleCapacity + 0, align == 1
  maxWait, lease, blockFor, warmUp = 0, 0, 0, false
  if hasRareTerms == 1 then
    maxWait, lease, blockFor, warmUp, nextRuleAt = read(RARE_TERMS, batch, nextRuleAt)
    maxWait, lease, blockFor, warmUp = maxWait + 0, lease + 0, blockFor + 0, warmUp ~= '0' and warmUp + 0
  end
  -- If the window is a calendar period, the ends of three follow.
  periodEndsAt = periodEndsAt == 1 and nextRuleAt
  if periodEndsAt then nextRuleAt = nextRuleAt + 3 * LISTED_BYTES end
  -- A list in `blockFor` follows: see lockouts.lua.
  if blockFor < 0 then nextRuleAt = nextRuleAt + (1 - blockFor) * LISTED_BYTES end
end

-- The number at `index`, from 1, of those that the account brought for its operation.
function argument(index)
  return listed(numbersAt, index - 1)
end
