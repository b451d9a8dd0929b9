-- A working copy of one record: the twin of the core's accounting/usage.ts.

-- Fills `account[index]` with the usage under `rule` in the account's key at `index`, aged to now. Returns it, and
-- whether the clock has stepped back since it was saved.
local function loadUsage(account, index, rule)
  local usage, now, algorithm = account[index], account.now, rule.algorithm
  if not usage then
    usage = {
      key = false, rule = false, generation = 0, at = 0, time = 0, used = 0, detail = false,
      waitMs = 0, delayMs = 0, remaining = 0,
    }
    account[index] = usage
  end

  if loadRecord(usage, rule, account.keysBefore + index) then
    local terms, steppedBack = usage.rule, now < usage.at
    local elapsed = steppedBack and 0 or now - usage.at
    if steppedBack and algorithm.steppedBack then algorithm.steppedBack(usage, terms, now) end
    usage.at, usage.time = now, usage.time + elapsed
    algorithm.advance(usage, terms, elapsed)
    if usage.used > 0 or algorithm.lifeMs(usage, terms) > 0 then return usage, steppedBack end
  end

  usage.rule, usage.generation = rule, nextGeneration()
  usage.at, usage.time, usage.used, usage.detail = now, 0, 0, false
  if algorithm.begin then algorithm.begin(usage, rule, now) end
  return usage, false
end

-- Puts the usage under `rule`, which is not its own. Returns whether that must be stored even if nothing is charged.
local function adopt(usage, rule)
  local previous, used, carryOver = usage.rule, usage.used, rule.algorithm.carryOver
  usage.rule = rule
  local carriedOver = carryOver and carryOver(usage, previous, rule)
  if usage.used ~= used then usage.generation = nextGeneration() end
  return carriedOver
end

-- Fills in the wait and the delay for a call of `cost`.
local function askUsage(usage, rule, cost)
  if cost == 0 then
    usage.waitMs, usage.delayMs = 0, 0
  elseif cost > rule.capacity then
    usage.waitMs, usage.delayMs = math.huge, 0
  else
    local algorithm = rule.algorithm
    usage.waitMs = algorithm.waitMs(usage, rule, cost)
    usage.delayMs = rule.maxWait > 0 and algorithm.delayMs and algorithm.delayMs(usage, rule, cost) or 0
  end
end

-- Returns what is left: `remaining`, `resetMs` and `refillMs`.
local function measure(usage, rule)
  local algorithm = rule.algorithm
  local remaining = algorithm.remaining(usage, rule)
  if remaining < 0 then remaining = 0 end
  local resetMs = (algorithm.resetMs or algorithm.lifeMs)(usage, rule)
  local refills = resetMs > 0 and remaining < rule.capacity
  usage.remaining = remaining
  return remaining, resetMs, refills and (algorithm.refillMs or algorithm.waitMs)(usage, rule, remaining + 1) or 0
end
