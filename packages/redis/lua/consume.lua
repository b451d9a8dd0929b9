-- Charges every account or none, step for step as the core's accounting/account.ts does. An account's keys are one for
-- each rule, and the block. All are read before any is charged, so a key that holds something else charges nothing.

-- Decides, and starts the block that a denial earns. Returns whether the account admits the call.
local function ask(account)
  local rules, cost, slot, leastLifeMs = account.rules, account.cost, account.slot, account.leastLifeMs
  local blockAt = account.keysBefore + account.keyCount
  local blockedMs = (fetched[blockAt] or written[KEYS[blockAt]]) and require('blocks').leftMs(account, true) or 0
  -- A slot may come free at any moment, so such a denial is never steady.
  local allowed, steady, blockFor = blockedMs == 0, slot == '', 0
  for index = 1, #rules do
    local rule = rules[index]
    local usage, steppedBack = loadUsage(account, index, rule)
    if steppedBack then saveRecord(usage, leastLifeMs) end
    -- A call that a client library sends again must not be kept out by the slot that it took the first time.
    if rule.lease > 0 and usage.used > 0 and usage.detail:has(slot) then
      rule.algorithm.release(usage, slot)
      saveRecord(usage, leastLifeMs)
    end
    local carriedOver = usage.rule ~= rule and adopt(usage, rule)
    askUsage(usage, rule, cost)
    if carriedOver then
      steady = false
      if cost > 0 and cost <= rule.capacity then saveRecord(usage, leastLifeMs) end
    end
    if usage.waitMs > 0 then allowed, blockFor = false, math.max(blockFor, rule.blockFor) end
  end
  if blockFor > 0 and blockedMs == 0 then blockedMs = require('blocks').impose(account, blockFor) end
  account.blockedMs, account.steady = blockedMs, steady
  return allowed
end

local function consume(first)
  local allowed, account = true, first
  while account do
    allowed = ask(account) and allowed
    account = account.next
  end
  account = first
  while account do
    local rules, cost = account.rules, account.cost
    if allowed and cost > 0 then
      for index = 1, #rules do
        local usage, rule = account[index], rules[index]
        rule.algorithm.charge(usage, rule, cost, account.slot)
        saveRecord(usage, account.leastLifeMs)
      end
    end
    addResult(account, not allowed and not first.next and account.steady)
    account = account.next
  end
end
