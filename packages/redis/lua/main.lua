-- Runs a batch. ARGV[1] has its deadline, its plans and its calls, as src/calls.ts packs them. The reply is Redis's
-- time, then for each call how many numbers it answers and those numbers, or FAILED and the text of its error. Past the
-- deadline nothing runs, and the reply is the time alone.
--
-- Redis builds every table and function anew for each batch, and then has to collect them. So the calls of a batch share
-- theirs, and whatever a plain `consume` does not need is loaded by `require`, on first use.
local BATCH = '<dI4'
local PLAN = '<I4'
local RULE = '<sddddddBB'
local RUN = '<sI4I4'
local ACCOUNT = '<I4I4ddsI4'
local FAILED = -1
-- Under a test clock, real time says nothing about when a key has expired.
local TEST_LIFE_MS = 60000

local batch, read = ARGV[1], struct.unpack
local deadline, planCount, position = read(BATCH, batch)
if redisNow > deadline then return { redisNow } end

local plans = {}
for planIndex = 1, planCount do
  local rules, ruleCount = {}, 0
  ruleCount, position = read(PLAN, batch, position)
  for index = 1, ruleCount do
    local name, limit, window, capacity, maxWait, lease, blockFor, align, monthly, after = read(RULE, batch, position)
    rules[index] = {
      algorithm = require('algorithms/' .. name), limit = limit, window = window, capacity = capacity,
      maxWait = maxWait, lease = lease, blockFor = blockFor, align = align == 1, monthly = monthly == 1,
    }
    position = after
  end
  plans[planIndex] = rules
end

-- An account is one limiter key's part in a call. Its numbered fields are its usages, and `next` is the call's next
-- account, if it has several. The operation's own numbers start in the batch at `numbersAt`.
local accounts, keysBefore = {}, 0
while position <= #batch do
  -- A run is calls that differ only in their keys. One with several accounts is a run of its own.
  local name, callCount, accountCount
  name, callCount, accountCount, position = read(RUN, batch, position)
  for index = 1, accountCount do
    local account = accounts[index]
    if not account then
      account = {
        false, rules = false, keysBefore = 0, keyCount = 0, now = 0, leastLifeMs = 0, cost = 0, slot = '', numbersAt = 0,
        next = false, blockedMs = 0, steady = false,
      }
      accounts[index] = account
    end
    local planIndex, keyCount, testTime, cost, slot, numberCount, numbersAt = read(ACCOUNT, batch, position)
    -- Without a test clock its time is NaN, which does not equal itself.
    local isTest = testTime == testTime
    account.now, account.leastLifeMs = isTest and testTime or redisNow, isTest and TEST_LIFE_MS or 1
    account.rules, account.keysBefore, account.keyCount = plans[planIndex], keysBefore, keyCount
    account.cost, account.slot, account.numbersAt, account.next = cost, slot, numbersAt, false
    if index > 1 then accounts[index - 1].next = account end
    keysBefore, position = keysBefore + keyCount, numbersAt + numberCount * 8
  end

  local operation, first = name == 'consume' and consume or require('operations/' .. name), accounts[1]
  for _ = 1, callCount do
    local countAt = replySize + 1
    reply[countAt], replySize = 0, countAt
    -- An operation adds results to the reply, or returns yes or no, or answers nothing.
    local succeeded, answer = pcall(operation, first)
    if succeeded then
      if answer ~= nil then reply[countAt + 1], replySize = answer and 1 or 0, countAt + 1 end
      reply[countAt] = replySize - countAt
    else
      local problem = tostring(type(answer) == 'table' and answer.err or answer)
      -- A client that reconnects after a failover must see this one as the command's own error.
      if problem:find('READONLY') then return redis.error_reply(problem:match('READONLY.*')) end
      reply[countAt], reply[countAt + 1], replySize = FAILED, problem, countAt + 1
    end
    first.keysBefore = first.keysBefore + first.keyCount
  end
  keysBefore = keysBefore + (callCount - 1) * first.keyCount
end
return reply
