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
end

-- An account's rules follow it, and then its list of numbers.
function readAccount(position)
  if position == accountAt then return end
  local testTime, ruleBytes, numberBytes
  keyCount, ruleCount, testTime, callCost, slot, ruleBytes, numberBytes, firstRuleAt = read(ACCOUNT, batch, position)
  accountAt, keyCount, ruleCount, callCost, numbersAt = position, keyCount + 0, ruleCount + 0, callCost + 0, firstRuleAt + ruleBytes
  nextAccountAt = numbersAt + numberBytes
  now, leastLifeMs = redisNow, 1
  if testTime ~= '' then now, leastLifeMs = testTime + 0, TEST_LIFE_MS end
end

-- Puts the account's rule number `index` in hand. They must be read in order.
function readRule(index)
  local position = index == 1 and firstRuleAt or nextRuleAt
  if position == ruleAt then return end
  local hasRareTerms
  algorithm, ruleLimit, window, ruleCapacity, align, periodEndsAt, hasRareTerms, nextRuleAt = read(RULE, batch, position)
  ruleAt, ruleLimit, window, ruleCapacity, align = position, ruleLimit + 0, window + 0, ruleCapacity + 0, align == 1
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
  container = algorithm.container()
  if index == 1 then windowCount = 0 end
  grantOffset = algorithm == 'fixed-window' and ruleCount - index + windowCount + 1
  if grantOffset then windowCount = windowCount + 1 end
end

-- The number at `index`, from 1, of those that the account brought for its operation.
function argument(index)
  return listed(numbersAt, index - 1)
end
