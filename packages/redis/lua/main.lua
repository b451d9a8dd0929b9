-- Runs a batch. ARGV[1] is JSON: a deadline or false, and then runs of like calls. A run is [how many calls, how many
-- of KEYS each has, its file in operations/, its rules, a test clock's time or false, ...arguments].
-- The reply is Redis's time, then for each call a list, or the text of its error. Past the deadline nothing runs, and
-- the reply is the time alone.
--
-- Redis builds every table and function anew for each batch, and then has to collect them. That is most of a lone
-- call's cost, and is why the files are small and loaded only when needed.
local clock = require('clock')

-- Under a test clock, real time says nothing about when a key has expired.
local TEST_LIFE_MS = 60000

local runs = cjson.decode(ARGV[1])
if runs[1] and clock.nowMs > runs[1] then return { clock.nowMs } end
local replies, size = { clock.nowMs, false }, 1
local keysBefore = 0
for index = 2, #runs do
  local count, keyCount, name, plan, testTime = unpack(runs[index], 1, 5)
  local now, leastLifeMs = testTime or clock.nowMs, testTime and TEST_LIFE_MS or 1
  local shortcut = name == 'consume' and #plan == 1 and require('shortcut')
  local operation, call
  for _ = 1, count do
    local succeeded, reply = true, nil
    if shortcut then succeeded, reply = pcall(shortcut, keysBefore, plan[1], runs[index][6], now, leastLifeMs) end
    if not reply then
      if not call then
        operation, call = require('operations/' .. name), require('call')(plan, keyCount, now, leastLifeMs)
      end
      call.keysBefore = keysBefore
      succeeded, reply = pcall(operation, call, unpack(runs[index], 6))
    end
    if not succeeded then
      reply = tostring(type(reply) == 'table' and reply.err or reply)
      -- A client that reconnects after a failover must see this one as the command's own error.
      if reply:find('READONLY') then return redis.error_reply(reply:match('READONLY.*')) end
    end
    size, keysBefore = size + 1, keysBefore + keyCount
    replies[size] = reply
  end
end
return replies
