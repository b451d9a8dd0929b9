-- Redis's time, read once: some versions move it during a script and others do not.
local time = redis.pcall('TIME')
-- Before 7.2, Redis does not name the command that it refused.
if time.err then error('NOPERM the Redis user may not run TIME', 0) end
local microseconds = time[1] * 1000000 + time[2]

local clock = { nowMs = math.floor(microseconds / 1000) }

-- A number that tells one life of a key's usage from the next. Each takes well over a microsecond to use, so
-- counting on from the time cannot catch up with a later script.
function clock.nextGeneration()
  microseconds = microseconds + 1
  return microseconds % 2 ^ 31
end

return clock
