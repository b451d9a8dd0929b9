-- The operations on one account, other than `consume`, `peek` and `pay`. src/ledger.ts says what each brings.
local batch, records, usages = require('batch'), require('records'), require('usage')
local operations = {}

-- Makes an operation that answers 1, or 0 if `action` returns false.
local function answering(action)
  return function(accounts, reply, size)
    reply[size + 1] = action(accounts[1]) == false and 0 or 1
    return size + 1
  end
end

-- Client libraries resend commands. So a marker says that the call is done until its deadline, after which no copy runs.
local function once(action)
  return answering(function(account)
    if batch.time > account.deadline then return false end
    local marker = KEYS[account.keysBefore + account.markerKey]
    if redis.call('SET', marker, '', 'NX', 'PX', account.deadline - batch.time + 1) then action(account) end
  end)
end

local function settleUsage(account, index, rule)
  local usage, change, receipt = usages.load(account, index, rule), account.cost, account.receipts[index]
  if rule.capacity == 0 and not (rule.grantKey and usage.detail) then return end
  local algorithm, used = rule.algorithm, usage.used
  if change > 0 then
    algorithm.charge(usage, usage.rule, change)
    records.save(usage)
  elseif usage.generation == receipt.generation then
    -- If the plan has changed since, take it that the charge drained at the faster rate.
    local terms = rule.limit >= usage.rule.limit and rule or usage.rule
    if algorithm.refund then algorithm.refund(usage, terms, -change, receipt, usage.rule.capacity < rule.capacity) end
    records.save(usage)
  end
  if rule.warmUp and usage.used ~= used then require('warm-up').open(usage.key, rule, account.now):add(usage.used - used) end
end

-- Charges the account's cost on top, or refunds it if it is negative.
operations.settle = once(function(account)
  for index, rule in ipairs(account.rules) do
    if not rule.lease then settleUsage(account, index, rule) end
  end
end)

local function changeSlots(account, change)
  local rule = account.rules[1]
  local usage = usages.load(account, 1, rule)
  if usage.used == 0 then return false end
  local done = change(rule.algorithm, usage, rule)
  records.save(usage)
  return done
end

operations.renew = answering(function(account)
  return changeSlots(account, function(algorithm, usage, rule) return algorithm.renew(usage, rule, account.slot) end)
end)

operations.release = answering(function(account)
  return changeSlots(account, function(algorithm, usage) algorithm.release(usage, account.slot) end)
end)

operations.grant = once(function(account)
  local rule = account.rules[1]
  -- This fails on a key of another type, before the window is written.
  redis.call('GET', KEYS[account.keysBefore + rule.grantKey])
  local usage = usages.load(account, 1, rule)
  rule.algorithm.grant(usage, account.units)
  records.save(usage)
  require('grants').save(account, rule, usage)
end)

-- Answers with a list that has, for each rule, the limit and capacity that its usage was saved with, and its life.
function operations.storedTerms(accounts, reply, size)
  local account, answers = accounts[1], {}
  for index, rule in ipairs(account.rules) do
    local usage = usages.load(account, index, rule)
    local terms = usage.rule
    answers[index] = string.format('%.17g %.17g %.17g', terms.limit, terms.capacity, rule.algorithm.lifeMs(usage, terms))
  end
  reply[size + 1] = answers
  return size + 1
end

operations.block = answering(function(account) require('blocks').block(account, account.milliseconds) end)

operations.penalize = once(function(account) require('blocks').lockOut(account, account.earners, 0) end)

operations.unblock = once(function(account) require('blocks').unblock(account) end)

operations.reset = once(function(account)
  for index = 1, account.keyCount do
    local key = KEYS[account.keysBefore + index]
    if index ~= account.markerKey then
      -- UNLINK frees a large key in the background.
      redis.call('UNLINK', key)
      batch.written[key] = false
    end
  end
end)

return operations
