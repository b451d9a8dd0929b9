-- Runs a batch. ARGV[1] has the times between which it may run, and its calls, as src/calls.ts writes them.
-- The reply is Redis's time, then for each call how many numbers it answers and those numbers, or FAILED and the text
-- of its error. Outside those times nothing runs, and the reply is the time alone.
--
-- Redis would build every table and function anew for each batch. So the other files' functions work on the variables
-- below, and the build writes each one out where it is called. Only the files in modules/ are real functions.
local BATCH = 'ss'
local FAILED = -1

local redisTime = redis.pcall('TIME')
-- Before 7.2, Redis does not name the command that it refused.
if redisTime.err then error('NOPERM the Redis user may not run TIME', 0) end
-- Read once: some versions move the time during a script and others do not.
local microseconds = redisTime[1] * 1000000 + redisTime[2]
local redisNow = (microseconds - microseconds % 1000) / 1000

local earliest, deadline, runAt = struct.unpack(BATCH, ARGV[1])
if redisNow < earliest + 0 or redisNow > deadline + 0 then return { redisNow } end

-- How far the batch has got, so that it can go on after a call has failed.
local callsDone, keysDone, replyDone = 0, 0, 1
local keysInCall

local function runCalls(reply, fetched, written)
  local KEYS, batch, call, read, pack, ceil = KEYS, ARGV[1], redis.call, struct.unpack, struct.pack, math.ceil
  -- The run: calls that differ only in their keys. A call has one account for each limiter key that it charges.
  local operation, isPlain, callCount, accountCount, usageCount, nextRunAt, firstAccountAt, decoded
  -- The account in hand.
  local accountAt, firstRuleAt, ruleCount, keyCount, now, leastLifeMs, callCost, slot, numbersAt, nextAccountAt
  -- The rule in hand.
  local ruleAt, algorithm, ruleLimit, window, ruleCapacity, maxWait, lease, blockFor, align, periodEndsAt, nextRuleAt, container
  -- How many fixed windows the account has up to that rule, and how far past the rule's key its grant is, if it can have one.
  local windowCount, grantOffset
  -- The rule's `warmUp`, or false.
  local warmUp
  -- The usage in hand. `limit` and `capacity` are those that it was stored with, until it adopts the rule's.
  local key, generation, at, time, used, detail, limit, capacity
  local replySize
  -- Records that plain-call.lua has yet to store.
  local unsaved

  while runAt <= #batch do
    readRun()
    while callsDone < callCount do
      reply[replyDone + 1], replySize = 0, replyDone + 1
      runOperation()
      reply[replyDone + 1] = replySize - replyDone - 1
      callsDone, keysDone, replyDone = callsDone + 1, keysDone + keysInCall, replySize
    end
    runAt, callsDone = nextRunAt, 0
  end
end

-- It starts with room for a plain call of one rule.
local reply = { redisNow, 0, 0, 0, 0 }
-- What the batch has stored, by the key's name: false for one that it has deleted.
local written = {}
local fetched = fetchKeys()
while true do
  local succeeded, problem = pcall(runCalls, reply, fetched, written)
  if succeeded then return reply end
  problem = tostring(type(problem) == 'table' and problem.err or problem)
  -- A client that reconnects after a failover must see this one as the command's own error.
  if problem:find('READONLY') then return redis.error_reply(problem:match('READONLY.*')) end
  reply[replyDone + 1], reply[replyDone + 2] = FAILED, problem
  callsDone, keysDone, replyDone = callsDone + 1, keysDone + keysInCall, replyDone + 2
end
