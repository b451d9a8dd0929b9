-- Reads the parts of a batch into main.lua's variables. Each is known by where it starts.
local RUN = '<sBI4I4I4I4I4'
local ACCOUNT = '<I4I4I4ddsI4'
local RULE = '<sdddddddBB'
-- These follow a RULE whose window is a calendar period.
local PERIOD_ENDS_BYTES = 24
-- Under a test clock, real time says nothing about when a key has expired.
local TEST_LIFE_MS = 60000

function readRun()
  operation, isPlain, callCount, accountCount, keysInCall, usageCount, nextRunAt, firstAccountAt = read(RUN, batch, runAt)
  isPlain = isPlain == 1
end

function readAccount(position)
  if position == accountAt then return end
  local testTime, numberCount
  firstRuleAt, ruleCount, keyCount, testTime, callCost, slot, numberCount, numbersAt = read(ACCOUNT, batch, position)
  accountAt, nextAccountAt = position, numbersAt + numberCount * 8
  -- Without a test clock its time is NaN, which does not equal itself.
  local isTest = testTime == testTime
  now, leastLifeMs = isTest and testTime or redisNow, isTest and TEST_LIFE_MS or 1
end

-- Puts the account's rule number `index` in hand. They must be read in order.
function readRule(index)
  local position = index == 1 and firstRuleAt or nextRuleAt
  if position == ruleAt then return end
  algorithm, ruleLimit, window, ruleCapacity, maxWait, lease, blockFor, warmUp, align, periodEndsAt, nextRuleAt = read(RULE, batch, position)
  ruleAt, align, periodEndsAt = position, align == 1, periodEndsAt == 1 and nextRuleAt
  if periodEndsAt then nextRuleAt = nextRuleAt + PERIOD_ENDS_BYTES end
  -- A list in `blockFor` follows: see lockouts.lua.
  if blockFor < 0 then nextRuleAt = nextRuleAt + (1 - blockFor) * 8 end
  warmUp = warmUp > 0 and warmUp
  container = algorithm.container()
  if index == 1 then windowCount = 0 end
  grantOffset = algorithm == 'fixed-window' and ruleCount - index + windowCount + 1
  if grantOffset then windowCount = windowCount + 1 end
end

-- The number at `index`, from 1, of those that the account brought for its operation.
function argument(index)
  return (read('<d', batch, numbersAt + (index - 1) * 8))
end
