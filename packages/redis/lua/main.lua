-- Runs a batch. The reply is Redis's time and then each call's answer. Outside the times at which the batch may run,
-- nothing does, and the reply is the time alone.
--
-- ARGV[1] is two JSON texts, as src/calls.ts writes them. The outline has those times and then the runs, which are
-- calls that differ only in their keys. It is all that modules/shortcut.lua needs. The other text describes each run
-- in full, and is read only if the shortcut turns a call down: Redis builds a script's tables and functions anew each
-- time, and the general procedure's would double the cost of a lone call.
local RUN_FIELDS = 4
-- `unpack` fails at about 8,000 values.
local MOST_AT_ONCE = 4000

-- Read once: some versions move the time during a script and others do not.
local time = redis.pcall('TIME')
-- Before 7.2, Redis does not name the command that it refused.
if time.err then error('NOPERM the Redis user may not run TIME', 0) end
local microseconds = time[1] * 1000000 + time[2]
local redisNow = (microseconds - microseconds % 1000) / 1000

local outlineText, runsAt = struct.unpack('s', ARGV[1])
local outline = cjson.decode(outlineText)
if redisNow < outline[1] or redisNow > outline[2] then return { redisNow } end

-- The keys as the batch finds them, by position in KEYS: false for one that is missing or not a string.
local keyCount = #KEYS
local fetched = redis.call('MGET', unpack(KEYS, 1, keyCount < MOST_AT_ONCE and keyCount or MOST_AT_ONCE))
for before = MOST_AT_ONCE, keyCount - 1, MOST_AT_ONCE do
  local more = redis.call('MGET', unpack(KEYS, before + 1, math.min(keyCount, before + MOST_AT_ONCE)))
  for index, record in ipairs(more) do fetched[before + index] = record end
end
-- What the batch has stored since, by the key's name: false for one that it has deleted.
local written = {}

-- The zeros make room for one call's answer, so that the table need not grow.
local reply, size, keysBefore, runNumber, runAt = { redisNow, 0, 0, 0, 0 }, 1, 0, 1, 3
local shortcut, general = require('shortcut'), false
while outline[runAt] do
  local callCount, keysInCall, termCount, testTime = unpack(outline, runAt, runAt + RUN_FIELDS - 1)
  local first, last = runAt + RUN_FIELDS, runAt + RUN_FIELDS + termCount - 1
  for _ = 1, callCount do
    local newSize = termCount > 0 and shortcut(outline, first, last, fetched, written, keysBefore, microseconds, testTime, reply, size)
    if not newSize then
      general = general or require('batch').open(ARGV[1]:sub(runsAt), microseconds, fetched, written)
      newSize = general.call(runNumber, keysBefore, reply, size)
      -- A client that reconnects after a failover must see this one as the command's own error.
      if general.readOnly then return redis.error_reply(general.readOnly) end
    end
    size, keysBefore = newSize, keysBefore + keysInCall
  end
  runNumber, runAt = runNumber + 1, last + 1
end
return reply
