-- The usage in hand: the twin of the core's accounting/usage.ts.

-- A number that tells one life of a key's usage from the next. Each takes well over a microsecond to use, so
-- counting on from the time cannot catch up with a later script.
function nextGeneration()
  microseconds = microseconds + 1
  return microseconds % 2 ^ 31
end

-- Loads KEYS[position], aged to now. Returns whether the clock has stepped back since it was saved.
function loadUsage(position)
  local found = loadRecord(position)
  local grantRecord = grantOffset and written[KEYS[position + grantOffset]]
  if grantRecord == nil then grantRecord = fetched[position + grantOffset] end
  if grantRecord then
    loadGrant(grantRecord, found)
    found = true
  end
  if found then
    local steppedBack = now < at
    local elapsed = steppedBack and 0 or now - at
    if steppedBack then algorithm.steppedBack() end
    at, time = now, time + elapsed
    algorithm.advance(elapsed)
    if used > 0 then return steppedBack end
    local lifeMs = algorithm.lifeMs()
    if lifeMs > 0 then return steppedBack end
  end
  generation = nextGeneration()
  at, time, used, detail, limit, capacity = now, 0, 0, grantRecord and 0, ruleLimit, ruleCapacity
  algorithm.begin()
  return false
end

-- Puts the usage under the rule in hand. Returns whether that must be stored even if nothing is charged.
function adopt()
  if limit == ruleLimit and capacity == ruleCapacity then return false end
  local limitBefore, capacityBefore = limit, capacity
  limit, capacity = ruleLimit, ruleCapacity
  local carriedOver = algorithm.carryOver(limitBefore, capacityBefore)
  return carriedOver
end

-- Returns the wait and the delay for a call of `cost`.
function askUsage(cost)
  if cost == 0 then return 0, 0 end
  if cost > capacity then
    -- Only a grant makes room for more than the capacity, and waiting brings no grant.
    local remaining = algorithm.remaining()
    if cost > remaining then return math.huge, 0 end
  end
  local waitMs = algorithm.waitMs(cost)
  if maxWait == 0 then return waitMs, 0 end
  local delayMs = algorithm.delayMs(cost)
  return waitMs, delayMs
end

-- Returns what is left: `remaining`, `resetMs` and `refillMs`.
function measure()
  local remaining = algorithm.remaining()
  if remaining < 0 then remaining = 0 end
  local resetMs = algorithm.resetMs()
  if resetMs == 0 or remaining >= capacity then return remaining, resetMs, 0 end
  local refillMs = algorithm.refillMs(remaining + 1)
  return remaining, resetMs, refillMs
end
