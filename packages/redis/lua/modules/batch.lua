-- The batch, as the general procedure sees it. A call has one account for each limiter key that it concerns.
local FAILED = -1

local batch = {}

function batch.open(runsText, microseconds, fetched, written)
  batch.runs, batch.fetched, batch.written = cjson.decode(runsText), fetched, written
  batch.microseconds, batch.time = microseconds, math.floor(microseconds / 1000)
  return batch
end

local function prepare(run)
  run.operate = require(run.module)[run.operation]
  for _, account in ipairs(run.accounts) do
    batch.hasTestClock = batch.hasTestClock or account.now
    account.now = account.now or batch.time
    for _, rule in ipairs(account.rules) do rule.algorithm = require(rule.algorithm) end
  end
end

-- Adds one call's answer to the first `size` entries of `reply`, or FAILED and the text of its error. Returns the new size.
function batch.call(runNumber, keysBefore, reply, size)
  local run = batch.runs[runNumber]
  local accounts = run.accounts
  if not run.operate then prepare(run) end
  for index = 1, #accounts do
    accounts[index].keysBefore, keysBefore = keysBefore, keysBefore + accounts[index].keyCount
  end
  local succeeded, outcome = pcall(run.operate, accounts, reply, size)
  if succeeded then return outcome end
  local problem = tostring(type(outcome) == 'table' and outcome.err or outcome)
  batch.readOnly = problem:match('READONLY.*')
  reply[size + 1], reply[size + 2] = FAILED, problem
  return size + 2
end

return batch
