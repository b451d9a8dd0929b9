-- The calls, step for step as the memory ledger makes them. A call's keys are one for each rule and then one more.
-- Every key of a call is read before any is charged, so a key that holds something else fails the call with nothing
-- charged.
local clock = require('clock')
local records = require('records')
local reply = require('reply')
local Usage = require('usage')

local ledger = {}

-- Returns the usage under `rule` in the call's key at `index`, and whether the clock has stepped back since.
local function load(call, index, rule)
  local usage = Usage.new(KEYS[call.keysBefore + index])
  if records.read(usage, rule) then
    local steppedBack = call.now < usage.at
    if usage:catchUp(call.now) then return usage, steppedBack end
  end
  usage:begin(rule, call.now)
  return usage, false
end

local function save(call, usage)
  records.write(usage, call.leastLifeMs)
end

local function loadBlock(call)
  return load(call, call.keyCount, { algorithm = require('algorithms/block'), limit = 1, capacity = 1, window = 0 })
end

-- What is left of the key's block. With `rebase`, a step back of the clock is stored.
local function blockedMs(call, rebase)
  if redis.call('EXISTS', KEYS[call.keysBefore + call.keyCount]) == 0 then return 0 end
  local block, steppedBack = loadBlock(call)
  if steppedBack and rebase then save(call, block) end
  return block.rule.algorithm.lifeMs(block)
end

local function impose(call, milliseconds)
  local block = loadBlock(call)
  block.rule.algorithm.charge(block, block.rule, milliseconds)
  save(call, block)
  return block.rule.algorithm.lifeMs(block)
end

-- Changes the key's holds, if it has any.
local function tend(call, change)
  local usage = load(call, 1, call.rules[1])
  if usage.used == 0 then return false end
  local result = change(usage, call.rules[1])
  save(call, usage)
  return result
end

function ledger.consume(call, cost, hold)
  local blocked = blockedMs(call, true)
  -- A slot may come free at any moment, so such a denial is never steady.
  local usages, allowed, steady, blockFor = {}, blocked == 0, not hold, 0
  for index = 1, #call.rules do
    local rule = call.rules[index]
    local usage, steppedBack = load(call, index, rule)
    if steppedBack then save(call, usage) end
    -- A call that a client library sends again must not be kept out by the slot that it took the first time.
    if rule.lease and usage.used > 0 and usage.detail:has(hold) then
      rule.algorithm.release(usage, hold)
      save(call, usage)
    end
    local carriedOver = usage:adopt(rule)
    usage:ask(cost)
    if carriedOver and cost > 0 and cost <= rule.capacity then save(call, usage) end
    if usage.waitMs > 0 then allowed, blockFor = false, math.max(blockFor, rule.blockFor or 0) end
    steady = steady and not carriedOver
    usages[index] = usage
  end
  if blockFor > 0 and blocked == 0 then blocked = impose(call, blockFor) end

  for index = 1, #usages do
    local usage = usages[index]
    if allowed and cost > 0 then
      usage.rule.algorithm.charge(usage, usage.rule, cost, hold)
      save(call, usage)
    end
    usage:measure()
  end
  return reply(usages, blocked, not allowed and steady and require('steadiness')(usages, blocked) or 0)
end

function ledger.peek(call)
  local usages = {}
  for index, rule in ipairs(call.rules) do
    local usage = load(call, index, rule)
    usage:adopt(rule)
    usage:ask(1)
    usage:measure()
    usages[index] = usage
  end
  return reply(usages, blockedMs(call, false), 0)
end

function ledger.settle(call, charged, cost, receipts, deadline)
  local usages = {}
  for index, rule in ipairs(call.rules) do usages[index] = load(call, index, rule) end
  return require('once')(call, deadline, function()
    for index, rule in ipairs(call.rules) do
      local usage, receipt = usages[index], receipts[index]
      local settles = not rule.lease and rule.capacity > 0
      if settles and cost > charged then
        rule.algorithm.charge(usage, usage.rule, cost - charged)
        save(call, usage)
      elseif settles and usage.generation == receipt.generation then
        local terms = rule.limit > usage.rule.limit and rule or usage.rule
        if rule.algorithm.refund then rule.algorithm.refund(usage, terms, charged - cost, receipt) end
        save(call, usage)
      end
    end
  end)
end

function ledger.renew(call, hold)
  return { tend(call, function(usage, rule) return rule.algorithm.renew(usage, rule, hold) end) and 1 or 0 }
end

function ledger.release(call, hold)
  tend(call, function(usage, rule) rule.algorithm.release(usage, hold) end)
  return {}
end

function ledger.block(call, milliseconds)
  impose(call, milliseconds)
  return {}
end

function ledger.reset(call, deadline)
  return require('once')(call, deadline, function()
    for index = 1, call.keyCount - 1 do redis.call('DEL', KEYS[call.keysBefore + index]) end
  end)
end

-- It writes, so that a Redis that is full or read-only does not pass for healthy.
function ledger.probe(call)
  redis.call('SET', KEYS[call.keysBefore + 1], '', 'PX', 1)
  return {}
end

return ledger
