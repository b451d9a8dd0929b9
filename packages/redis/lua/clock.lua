-- Redis's time, read once: some versions move it during a script and others do not.
local time = redis.call('TIME')
local microseconds = time[1] * 1000000 + time[2]

local clock = { nowMs = math.floor(microseconds / 1000) }

-- A number that tells one life of a key's usage from the next. Each takes well over a microsecond to use, so
-- counting on from the time cannot catch up with a later script.
function clock.nextGeneration()
  microseconds = microseconds + 1
  return microseconds % 2 ^ 31
end

return clock
