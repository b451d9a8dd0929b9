-- A working copy of one key's usage under one rule.
local clock = require('clock')
local records = require('records')

-- By the position of the key in its call, and reused from call to call.
local copies = {}

return {
  -- Returns the usage under `rule` in the call's key at `index`, aged to now, and whether the clock has stepped back.
  load = function(call, index, rule)
    local usage, now, algorithm = copies[index], call.now, rule.algorithm
    if not usage then
      usage = {
        key = false, rule = false, generation = 0, at = 0, time = 0, used = 0, detail = false,
        waitMs = 0, delayMs = 0, remaining = 0, resetMs = 0, refillMs = 0,
      }
      copies[index] = usage
    end

    if records.read(usage, call.keysBefore + index, rule) then
      local terms, steppedBack = usage.rule, now < usage.at
      local elapsed = steppedBack and 0 or now - usage.at
      if steppedBack and algorithm.steppedBack then algorithm.steppedBack(usage, terms, now) end
      usage.at, usage.time = now, usage.time + elapsed
      algorithm.advance(usage, terms, elapsed)
      if usage.used > 0 or algorithm.lifeMs(usage, terms) > 0 then return usage, steppedBack end
    end

    usage.rule, usage.generation = rule, clock.nextGeneration()
    usage.at, usage.time, usage.used, usage.detail = now, 0, 0, false
    if algorithm.begin then algorithm.begin(usage, rule, now) end
    return usage, false
  end,

  -- Puts the usage under `rule`. Returns whether that must be stored even if nothing is charged.
  adopt = function(usage, rule)
    local previous, used = usage.rule, usage.used
    usage.rule = rule
    local carriedOver = rule.algorithm.carryOver ~= nil and rule.algorithm.carryOver(usage, previous, rule)
    if usage.used ~= used then usage.generation = clock.nextGeneration() end
    return carriedOver
  end,

  ask = function(usage, cost)
    local rule = usage.rule
    usage.waitMs, usage.delayMs = 0, 0
    if cost > rule.capacity then
      usage.waitMs = math.huge
    elseif cost > 0 then
      local algorithm = rule.algorithm
      usage.waitMs = algorithm.waitMs(usage, rule, cost)
      if algorithm.delayMs and rule.maxWait > 0 then usage.delayMs = algorithm.delayMs(usage, rule, cost) end
    end
  end,

  measure = function(usage)
    local rule = usage.rule
    local algorithm = rule.algorithm
    local remaining = algorithm.remaining(usage, rule)
    usage.remaining = remaining > 0 and remaining or 0
    usage.resetMs = (algorithm.resetMs or algorithm.lifeMs)(usage, rule)
    local refills = usage.resetMs > 0 and usage.remaining < rule.capacity
    usage.refillMs = refills and (algorithm.refillMs or algorithm.waitMs)(usage, rule, usage.remaining + 1) or 0
  end,
}
