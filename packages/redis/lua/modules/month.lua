-- The time left in the calendar month, in UTC. Redis's Lua has no dates.
-- Years here start on 1 March, which puts the leap day last and makes every five months 153 days.
local DAY_MS = 86400000
local DAYS_IN_400_YEARS = 146097
local DAYS_BEFORE_EPOCH = 719468

local function daysBefore(year)
  return year * 365 + math.floor(year / 4) - math.floor(year / 100) + math.floor(year / 400)
end

return function(now)
  local day = (math.floor(now / DAY_MS) + DAYS_BEFORE_EPOCH) % DAYS_IN_400_YEARS
  local year = math.floor(day / 365)
  if daysBefore(year) > day then year = year - 1 end
  local month = math.floor(((day - daysBefore(year)) * 5 + 2) / 153)
  local nextMonth = math.min(daysBefore(year) + math.floor(((month + 1) * 153 + 2) / 5), daysBefore(year + 1))
  return (nextMonth - day) * DAY_MS - now % DAY_MS
end
