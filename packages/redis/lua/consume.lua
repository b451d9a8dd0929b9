-- Charges every account or none, step for step as the core's accounting/account.ts does. An account's keys are one for
-- each rule, and last the block. All are read before any is charged, so a key that holds something else charges nothing.
-- With a list in `blockFor`, the count of lockouts comes before the block, and the account's last number is the call's id.

-- Decides for the account in hand, and starts the block that a denial earns. Returns whether the account admits the
-- call, and its last rule's wait and delay.
function ask(keysBefore, size, writes)
  local blockedMs = blockLeftMs(keysBefore + keyCount, writes)
  -- A slot may come free at any moment, so such a denial is never steady.
  local steadyMs = writes and slot == '' and LONGEST_STEADY_MS or 0
  local admits, waitMs, delayMs, earners, longestBlock, hasLockouts = blockedMs == 0, 0, 0, false, 0, false
  for index = 1, ruleCount do
    readRule(index)
    local steppedBack = loadUsage(keysBefore + index)
    -- A call that a client library sends again must not be kept out by the slot that it took the first time.
    local resent = lease > 0 and writes and used > 0 and detail:has(slot)
    if resent then concurrency.release() end
    if resent or steppedBack and writes then saveRecord() end
    local carriedOver = adopt()
    waitMs, delayMs = askUsage(callCost)
    if warmUp then
      -- Denied calls warm the key, so Redis must see each one.
      steadyMs = 0
      waitMs, delayMs = openWarmUp().ask(waitMs, delayMs, callCost, writes)
    end
    if carriedOver then
      steadyMs = 0
      -- The wait that a denial names holds only if the bucket drains by the new terms from now on.
      if writes and callCost > 0 and callCost <= capacity then saveRecord() end
    end
    if waitMs > 0 then admits, longestBlock, steadyMs = false, math.max(longestBlock, blockFor), math.min(steadyMs, waitMs) end
    if blockFor ~= 0 and writes and blockedMs == 0 then
      hasLockouts = hasLockouts or blockFor < 0
      if waitMs > 0 then
        earners = earners or {}
        earners[index] = true
      end
    end
    if usageCount > 1 then setUsageAside(size + 2 + (index - 1) * RULE_NUMBERS, waitMs, delayMs) end
  end
  if earners and hasLockouts then
    blockedMs = lockOut(keysBefore + keyCount, earners, 0, listed(nextAccountAt, -1), 0)
    if blockedMs == 0 then steadyMs = 0 end
  elseif earners then
    blockedMs = block(keysBefore + keyCount, longestBlock)
  end
  reply[size + 1] = blockedMs > 0 and blockedMs < steadyMs and blockedMs or steadyMs
  reply[size + 2] = blockedMs
  return admits, waitMs, delayMs
end

-- Charges `cost`, which is 0 after a denial, and answers for the account in hand.
function finish(keysBefore, size, cost, waitMs, delayMs)
  local steadyMs, largest = reply[size + 1], reply[size + 2]
  for index = 1, ruleCount do
    local resultAt = size + 2 + (index - 1) * RULE_NUMBERS
    if usageCount > 1 then
      readRule(index)
      waitMs, delayMs = takeUsageBack(resultAt, keysBefore + index)
    end
    if cost > 0 then
      algorithm.charge(cost)
      saveRecord()
    end
    local usedUnits = algorithm.usedUnits()
    local remaining, resetMs, refillMs = measure()
    if warmUp then
      remaining, resetMs, refillMs = openWarmUp().finish(cost, remaining, resetMs, refillMs)
    end
    if steadyMs > 0 then steadyMs = steadyPart(steadyMs, usedUnits, remaining) end
    addRuleResult(resultAt, waitMs, delayMs, usedUnits, remaining, resetMs, refillMs)
    largest = largest + waitMs + delayMs + remaining + resetMs + refillMs + used + usedUnits + (time > 0 and time or 0)
  end
  reply[size + 1] = steadyMs
  if largest >= LARGEST_EXACT then protectLargeNumbers(size + 2, size + 2 + ruleCount * RULE_NUMBERS) end
end

-- Without `writes`, it is a peek.
function consume(writes)
  local allowed, waitMs, delayMs = true, 0, 0
  local position, keysBefore, size = firstAccountAt, keysDone, replySize
  for _ = 1, accountCount do
    readAccount(position)
    local admits, lastWaitMs, lastDelayMs = ask(keysBefore, size, writes)
    -- A call's only usage is never set aside, so its answer must outlast the accounts that have no rules.
    if ruleCount > 0 then waitMs, delayMs = lastWaitMs, lastDelayMs end
    allowed = allowed and admits
    position, keysBefore, size = nextAccountAt, keysBefore + keyCount, size + 2 + ruleCount * RULE_NUMBERS
  end
  position, keysBefore = firstAccountAt, keysDone
  for _ = 1, accountCount do
    readAccount(position)
    if allowed then reply[replySize + 1] = 0 end
    finish(keysBefore, replySize, allowed and writes and callCost or 0, waitMs, delayMs)
    position, keysBefore, replySize = nextAccountAt, keysBefore + keyCount, replySize + 2 + ruleCount * RULE_NUMBERS
  end
end
