-- Redis's time, read once: some versions move it during a script and others do not.
local redisTime = redis.pcall('TIME')
-- Before 7.2, Redis does not name the command that it refused.
if redisTime.err then error('NOPERM the Redis user may not run TIME', 0) end
local microseconds = redisTime[1] * 1000000 + redisTime[2]
local redisNow = (microseconds - microseconds % 1000) / 1000

-- A number that tells one life of a key's usage from the next. Each takes well over a microsecond to use, so
-- counting on from the time cannot catch up with a later script.
local function nextGeneration()
  microseconds = microseconds + 1
  return microseconds % 2 ^ 31
end
