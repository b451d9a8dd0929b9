-- How long a denial stays the same but for its countdowns, if nobody touches the key. For that long the process
-- repeats it without asking Redis.
local LONGEST_MS = 1000

local later = { time = 0, used = 0, detail = false }

local function remainingAfter(usage, elapsed)
  local rule = usage.rule
  later.time, later.used, later.detail = usage.time + elapsed, usage.used, usage.detail
  rule.algorithm.advance(later, rule, elapsed)
  return math.max(0, rule.algorithm.remaining(later, rule))
end

return function(account)
  local steadyMs = account.blockedMs > 0 and math.min(account.blockedMs, LONGEST_MS) or LONGEST_MS
  for index = 1, #account.rules do
    if account[index].waitMs > 0 then steadyMs = math.min(steadyMs, account[index].waitMs) end
  end
  for index = 1, #account.rules do
    -- `remaining` only rises, so what is equal at both ends is equal between them.
    while steadyMs > 0 and remainingAfter(account[index], steadyMs - 1) ~= account[index].remaining do
      steadyMs = math.floor(steadyMs / 2)
    end
  end
  return steadyMs
end
