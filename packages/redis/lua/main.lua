-- Runs a batch. ARGV[1] is JSON: a list of runs of like calls. A run is [how many calls, how many of KEYS each has,
-- its file in operations/, its rules, a test clock's time or false, ...arguments].
-- The reply is Redis's time, then for each call a list, or the text of its error.
--
-- Redis builds every table and function anew for each batch, and then has to collect them. That is most of a lone
-- call's cost, and is why the files are small and loaded only when needed.
local clock = require('clock')

-- Under a test clock, real time says nothing about when a key has expired.
local TEST_LIFE_MS = 60000

local function prepare(run, now, leastLifeMs)
  for _, rule in ipairs(run[4]) do rule.algorithm = require('algorithms/' .. rule.algorithm) end
  return require('operations/' .. run[3]), {
    rules = run[4], keysBefore = 0, keyCount = run[2], now = now, leastLifeMs = leastLifeMs,
  }
end

local replies, size = { clock.nowMs, false }, 1
local keysBefore = 0
for _, run in ipairs(cjson.decode(ARGV[1])) do
  local count, keyCount, name, rules, testTime = unpack(run)
  local now, leastLifeMs = testTime or clock.nowMs, testTime and TEST_LIFE_MS or 1
  local shortcut = name == 'consume' and #rules == 1 and require('shortcut')(rules[1], run[6], now, leastLifeMs)
  local operation, call
  for _ = 1, count do
    local succeeded, reply = true, nil
    if shortcut then succeeded, reply = pcall(shortcut, keysBefore) end
    if not reply then
      if not call then operation, call = prepare(run, now, leastLifeMs) end
      call.keysBefore = keysBefore
      succeeded, reply = pcall(operation, call, run[6], run[7], run[8], run[9])
    end
    size, keysBefore = size + 1, keysBefore + keyCount
    replies[size] = succeeded and reply or tostring(type(reply) == 'table' and reply.err or reply)
  end
end
return replies
