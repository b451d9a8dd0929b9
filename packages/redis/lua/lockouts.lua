-- How many blocks a key has had from lists in `blockFor`, as the core's accounting/lockout-count.ts keeps it. A rule
-- with a list has minus its size as `blockFor`, and ends with its `forgetAfter` and its lengths.
-- These leave the usage in hand as it is.

-- Returns the count in KEYS[position], its `forgetAfter`, and the id of the call that last raised it.
function loadLockouts(position)
  -- Unlike the batch's MGET, this fails on a key of another type, which must not be overwritten.
  local record = call('GET', KEYS[position])
  if not record then return 0, 0, 0 end
  if #record ~= RECORD_BYTES then error(FOREIGN) end
  local _, countAt, countTime, storedCount, storedForgetAfter, storedId = read(RECORD, record)
  if isNoTime(countAt) then error(FOREIGN) end
  if countTime + math.max(0, now - countAt) >= 0 then return 0, 0, 0 end
  return storedCount, storedForgetAfter, storedId
end

function saveLockouts(position, count, forgetAfter, raisedBy, endsInMs)
  local keptMs = endsInMs + forgetAfter
  call('SET', KEYS[position], pack(RECORD, 0, now, -keptMs, count, forgetAfter, raisedBy), 'PX', expiry(keptMs))
end

-- `forgetAfter` runs from the end of the key's last block, so the count follows when that end moves.
function blockEndsIn(position, endsInMs)
  local count, forgetAfter, raisedBy = loadLockouts(position)
  if count > 0 then saveLockouts(position, count, forgetAfter, raisedBy, endsInMs) end
end

-- Starts the longest block that the rules numbered in `earners` asked for `agoMs` ago, in KEYS[position]. The count is
-- in the key before. Returns what is left of the block.
function lockOut(position, earners, blockedMs, callId, agoMs)
  local count, _, raisedBy = loadLockouts(position - 1)
  -- A call that a client library sends again has had its block.
  if callId > 0 and callId == raisedBy then return blockedMs end
  local step = blockedMs > 0 and math.max(0, count - 1) or count
  local longest, forgetAfter = 0, 0
  for index = 1, ruleCount do
    readRule(index)
    if earners[index] then longest = math.max(longest, blockFor) end
    if earners[index] and blockFor < 0 then
      longest = math.max(longest, listed(nextRuleAt, math.min(blockFor + step, -1)))
      forgetAfter = math.max(forgetAfter, listed(nextRuleAt, blockFor - 1))
    end
  end
  local lockedMs = block(position, math.max(0, longest - agoMs))
  if forgetAfter > 0 then
    saveLockouts(position - 1, step + 1, forgetAfter, callId > 0 and callId or raisedBy, lockedMs)
  else
    blockEndsIn(position - 1, lockedMs)
  end
  return lockedMs
end

-- The operations on a block. Each returns whether it was done.

-- The number is the length. The keys are the block and, for an operator's block, the count.
function blockKey()
  local endsInMs = block(keysDone + 1, argument(1))
  if keyCount > 1 then blockEndsIn(keysDone + 2, endsInMs) end
  return true
end

-- Every rule of the account earns a block. The last keys are the count, the block and a marker. The number is a deadline.
function penalize()
  local inTime, isFirst = once()
  if not isFirst then return inTime end
  local earners = {}
  for index = 1, ruleCount do
    earners[index] = true
  end
  local blockedMs = blockLeftMs(keysDone + keyCount - 1, false)
  lockOut(keysDone + keyCount - 1, earners, blockedMs, 0, 0)
  return true
end

-- The keys are the count, the block and a marker. The number is a deadline.
function unblock()
  local inTime, isFirst = once()
  if not isFirst then return inTime end
  local blockedMs = blockLeftMs(keysDone + 2, false)
  if blockedMs == 0 then return true end
  blockEndsIn(keysDone + 1, 0)
  call('DEL', KEYS[keysDone + 2])
  written[KEYS[keysDone + 2]] = false
  return true
end
