-- A key's block, which is its account's last key, and its count of lockouts, as the core's accounting/accountant.ts and
-- lockout-count.ts keep them. Each is stored like a fixed window that ends when it does. An account has a
-- `lockoutsKey` only if the count concerns its call.
local records, usages, fixedWindow = require('records'), require('usage'), require('algorithms/fixed-window')
local blocks = {}

local function ruleOf(limit, capacity)
  return { algorithm = fixedWindow, window = 0, limit = limit, capacity = capacity }
end

local function loadBlock(account)
  local block, steppedBack = usages.load(account, account.keyCount, ruleOf(1, 1))
  return block, fixedWindow.lifeMs(block), steppedBack
end

-- Never shortens a block. Returns what is left of it.
local function saveBlock(block, milliseconds)
  block.time, block.used = math.min(block.time, -milliseconds), 1
  records.save(block)
  return 0 - block.time
end

-- Its rule's `limit` is `forgetAfter`, and its `capacity` is the id of the call that last raised it.
local function loadLockouts(account)
  return account.lockoutsKey and usages.load(account, account.lockoutsKey, ruleOf(0, 0)) or { used = 0, rule = ruleOf(0, 0) }
end

-- `forgetAfter` runs from the end of the key's last block, so the count follows when that end moves.
local function saveLockouts(lockouts, blockedMs)
  lockouts.generation, lockouts.time = 0, -(blockedMs + lockouts.rule.limit)
  if lockouts.used > 0 then records.save(lockouts) end
end

-- With `writes`, a step back of the clock is stored.
function blocks.leftMs(account, writes)
  local block, blockedMs, steppedBack = loadBlock(account)
  if steppedBack and writes then records.save(block) end
  return blockedMs
end

function blocks.block(account, milliseconds)
  local lockouts = loadLockouts(account)
  saveLockouts(lockouts, saveBlock(loadBlock(account), milliseconds))
end

-- Starts what is left of the longest block that the rules in `earners` asked for `agoMs` ago. Returns what is left.
function blocks.lockOut(account, earners, agoMs)
  local lockouts = loadLockouts(account)
  local block, blockedMs = loadBlock(account)
  local raisedBy = lockouts.rule.capacity
  -- A call that a client library sends again has had its block.
  if account.id == raisedBy then return blockedMs end
  local step = blockedMs > 0 and math.max(0, lockouts.used - 1) or lockouts.used
  local longest, forgetAfter = 0, 0
  for _, rule in ipairs(earners) do
    local lengths = rule.lockouts and rule.lockouts.lengths or { rule.blockFor }
    longest = math.max(longest, lengths[math.min(step + 1, #lengths)])
    forgetAfter = math.max(forgetAfter, rule.lockouts and rule.lockouts.forgetAfter or 0)
  end
  blockedMs = saveBlock(block, math.max(0, longest - agoMs))
  if forgetAfter > 0 then lockouts.used, lockouts.rule = step + 1, ruleOf(forgetAfter, account.id or raisedBy) end
  saveLockouts(lockouts, blockedMs)
  return blockedMs
end

function blocks.unblock(account)
  local block, blockedMs = loadBlock(account)
  if blockedMs == 0 then return end
  saveLockouts(loadLockouts(account), 0)
  block.used = 0
  records.save(block)
end

return blocks
