-- Charges every account or none, step for step as the core's accounting/accountant.ts does. An account's keys are one for
-- each rule, and last its block. All are read before any is charged, so a key that holds something else charges nothing.
--
-- It only decides and stores. For each account it answers each rule's usage before the charge, and then what is left
-- of the block. src/replies.ts works out the waits and what remains from those, with the core's own algorithms.
local LARGEST_EXACT = 2 ^ 52

local records, usages = require('records'), require('usage')

-- Decides for one account, and starts the block that a denial earns. Returns whether it admits the call.
local function ask(account, writes, isOnlyAccount, reply, size)
  local rules, cost = account.rules, account.cost
  local isBlocked = records.find(account.keysBefore + account.keyCount)
  local blockedMs = isBlocked and require('blocks').leftMs(account, writes) or 0
  local admits, earners = blockedMs == 0, false
  for index = 1, #rules do
    local rule = rules[index]
    local algorithm = rule.algorithm
    local usage, mustSave = usages.load(account, index, rule, writes and isOnlyAccount and #rules == 1)
    -- A call that a client library sends again must not be kept out by the slot that it took the first time.
    if rule.lease and writes and usage.used > 0 and usage.detail:has(account.slot) then
      algorithm.release(usage, account.slot)
      mustSave = true
    end
    if mustSave and writes then records.save(usage) end
    local carriedOver = usage.rule ~= rule and usages.adopt(usage, rule)
    -- Only a grant makes room for more than the capacity.
    local mayFit = cost <= rule.capacity or rule.grantKey
    local fits = cost == 0 or mayFit and algorithm.waitMs(usage, rule, cost) == 0
    usage.warmUp = rule.warmUp and require('warm-up').open(usage.key, rule, account.now)

    local at, time, used = size + index * 3 - 2, usage.time, usage.used
    if usage.detail or carriedOver or rule.warmUp or used + (time < 0 and -time or time) >= LARGEST_EXACT then
      reply[at], reply[at + 1], reply[at + 2] = require('answers').inFull(usage, cost, carriedOver), 0, 0
    else
      reply[at], reply[at + 1], reply[at + 2] = usage.generation, time, used
    end

    if usage.warmUp then fits = usage.warmUp:ask(cost, writes) and fits end
    -- The wait that a denial names holds only if a bucket drains by the new terms from now on. A call too large has none.
    if carriedOver and writes and cost > 0 and (mayFit or not algorithm.carryOver) then records.save(usage) end
    if not fits then
      admits = false
      if rule.blockFor and writes and blockedMs == 0 then
        earners = earners or {}
        earners[#earners + 1] = rule
      end
    end
  end
  if earners then blockedMs = require('blocks').lockOut(account, earners, 0) end
  reply[size + #rules * 3 + 1] = blockedMs < LARGEST_EXACT and blockedMs or require('answers').exact({ blockedMs })[1]
  return admits
end

local function charge(account)
  local rules, cost = account.rules, account.cost
  for index = 1, cost > 0 and #rules or 0 do
    local rule = rules[index]
    local usage = rule.usage
    rule.algorithm.charge(usage, rule, cost, account.slot)
    records.save(usage)
    if usage.warmUp then usage.warmUp:add(cost * rule.window) end
  end
end

local function consume(accounts, reply, size)
  local writes, allowed = not accounts[1].peeks, true
  for index = 1, #accounts do
    local account = accounts[index]
    allowed = ask(account, writes, #accounts == 1, reply, size) and allowed
    size = size + 1 + #account.rules * 3
  end
  for index = 1, allowed and writes and #accounts or 0 do charge(accounts[index]) end
  return size
end

return { consume = consume, peek = consume }
