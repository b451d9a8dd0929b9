-- The twin of the core's accounting/usage.ts. A usage's `rule` has the numbers that it was stored with, until it adopts
-- another's.
local batch, records = require('batch'), require('records')

-- Ages the usage to `now`. Returns whether any is left.
local function catchUp(usage, now)
  local rule, elapsed = usage.rule, now - usage.at
  local algorithm = rule.algorithm
  if elapsed < 0 then
    if algorithm.steppedBack then algorithm.steppedBack(usage, rule, now, -elapsed) end
    elapsed = 0
  end
  usage.at, usage.time = now, usage.time + elapsed
  algorithm.advance(usage, rule, elapsed)
  return usage.used > 0 or algorithm.lifeMs(usage, rule) > 0
end

-- The usage in the account's key number `index`, aged to now, and whether the clock has stepped back since it was saved.
-- A rule has one working copy, so that a run of calls allocates no more than one call.
local function load(account, index, rule, isOnlyKey)
  local usage, now = rule.usage, account.now
  if not usage then
    usage = { key = '', rule = rule, generation = 0, at = 0, time = 0, used = 0, detail = false }
    rule.usage = usage
  end
  local found = records.load(usage, account.keysBefore + index, rule, isOnlyKey)
  if rule.grantKey and records.find(account.keysBefore + rule.grantKey) then
    usage.detail = require('grants').load(account, rule, found and usage.generation)
  end
  if found then
    local steppedBack = now < usage.at
    if catchUp(usage, now) then return usage, steppedBack end
  end

  -- Each key takes well over a microsecond to run, so this cannot catch up with a later script's generations.
  usage.rule, usage.generation = rule, (batch.microseconds + account.keysBefore + index) % 2 ^ 31
  usage.at, usage.time, usage.used, usage.detail = now, 0, 0, false
  if rule.algorithm.begin then rule.algorithm.begin(usage, rule, now) end
  return usage, false
end

-- Puts the usage under `rule`. Returns whether that must be stored even if nothing is charged.
local function adopt(usage, rule)
  local previous, carryOver = usage.rule, rule.algorithm.carryOver
  usage.rule = rule
  if previous == rule then return false end
  if carryOver then return carryOver(usage, previous, rule) end
  return rule.limit < previous.limit
end

return { load = load, adopt = adopt }
