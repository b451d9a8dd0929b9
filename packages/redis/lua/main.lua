-- Runs a batch. ARGV[1] is JSON: [plans, calls]. A plan is a list of rules, and a call is
-- [operation, its plan's position, how many of KEYS are its own, a test clock's time or false, ...arguments].
-- The reply is Redis's time, then for each call a list, or the text of its error.
local clock = require('clock')
local ledger = require('ledger')

-- Under a test clock, real time says nothing about when a key has expired.
local TEST_LIFE_MS = 60000

local plans, calls = unpack(cjson.decode(ARGV[1]))
for _, rules in ipairs(plans) do
  for _, rule in ipairs(rules) do rule.algorithm = require('algorithms/' .. rule.algorithm) end
end

local replies = { clock.nowMs }
local call = { keysBefore = 0 }
for index, fields in ipairs(calls) do
  call.rules, call.keyCount = plans[fields[2]], fields[3]
  call.now, call.leastLifeMs = fields[4] or clock.nowMs, fields[4] and TEST_LIFE_MS or 1
  local succeeded, reply = pcall(ledger[fields[1]], call, unpack(fields, 5))
  replies[index + 1] = succeeded and reply or tostring(type(reply) == 'table' and reply.err or reply)
  call.keysBefore = call.keysBefore + call.keyCount
end
return replies
