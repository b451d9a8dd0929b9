-- The calls, step for step as the memory ledger makes them. Every key of a call is read before any is charged, so a
-- key that holds something else fails the call with nothing charged.
local clock = require('clock')
local records = require('records')
local reply = require('reply')
local Usage = require('usage')

local ledger = {}

-- Returns the usage under the call's rule at `index`, and whether the clock has stepped back since it was stored.
local function load(call, index)
  local usage, rule = Usage.new(KEYS[call.keysBefore + index]), call.rules[index]
  if records.read(usage, rule) then
    local steppedBack = call.now < usage.at
    if usage:catchUp(call.now) then return usage, steppedBack end
  end
  usage:begin(rule, call.now, clock.nextGeneration())
  return usage, false
end

local function save(call, usage)
  records.write(usage, call.leastLifeMs)
end

function ledger.consume(call, cost)
  local usages, allowed, steady = {}, true, true
  for index = 1, #call.rules do
    local usage, steppedBack = load(call, index)
    if steppedBack then save(call, usage) end
    local carriedOver = usage:adopt(call.rules[index])
    usage:ask(cost)
    if carriedOver and cost > 0 and cost <= usage.rule.capacity then save(call, usage) end
    allowed = allowed and usage.waitMs == 0
    steady = steady and not carriedOver
    usages[index] = usage
  end

  for index = 1, #usages do
    local usage = usages[index]
    if allowed and cost > 0 then
      usage.rule.algorithm.charge(usage, usage.rule, cost)
      save(call, usage)
    end
    usage:measure()
  end
  return reply(usages, not allowed and steady and require('steadiness')(usages) or 0)
end

function ledger.peek(call)
  local usages = {}
  for index, rule in ipairs(call.rules) do
    local usage = load(call, index)
    usage:adopt(rule)
    usage:ask(1)
    usage:measure()
    usages[index] = usage
  end
  return reply(usages, 0)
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
