-- The operations on one account, other than `consume` and `peek`. Each returns whether it was done.

-- Client libraries resend commands. So the call's last key marks it as done until the deadline that is its first number,
-- after which no copy runs. Returns whether this copy is in time, and whether it is the first.
function once()
  local lastMoment = argument(1)
  if redisNow > lastMoment then return false, false end
  return true, call('SET', KEYS[keysDone + keyCount], '', 'NX', 'PX', lastMoment - redisNow + 1)
end

-- Charges the account's cost on top, or refunds it if it is negative. The keys are one for each rule, and a marker. The
-- numbers are a deadline, and then each rule's receipt: its generation, time and used.
function settle()
  local inTime, isFirst = once()
  for index = 1, isFirst and ruleCount or 0 do
    readRule(index)
    if lease == 0 and (ruleCapacity > 0 or grantOffset) then loadUsage(keysDone + index) end
    if lease == 0 and (ruleCapacity > 0 or grantOffset and granted() > 0) then
      local sameLife = generation == argument(index * 3 - 1)
      local usedUnsettled = used
      if callCost > 0 then
        algorithm.charge(callCost)
      elseif sameLife then
        -- If the plan has changed since, take it that the charge drained at the faster rate.
        local storedLimit, storedCapacity = limit, capacity
        if ruleLimit >= limit then limit, capacity = ruleLimit, ruleCapacity end
        algorithm.refund(-callCost, argument(index * 3), argument(index * 3 + 1), storedCapacity < ruleCapacity)
        limit, capacity = storedLimit, storedCapacity
      end
      if callCost > 0 or sameLife then saveRecord() end
      if warmUp and used ~= usedUnsettled then
        openWarmUp().add(used - usedUnsettled)
      end
    end
  end
  return inTime
end

-- Renews or releases the account's slot, in its one key. A renewal is not done if the slot is gone.
function changeSlot()
  readRule(1)
  loadUsage(keysDone + 1)
  if used == 0 then return false end
  local done = true
  if operation == 'renew' then
    done = concurrency.renew()
  else
    concurrency.release()
  end
  saveRecord()
  return done
end

-- The keys are those to forget, and a marker. The number is a deadline.
function reset()
  local inTime, isFirst = once()
  for position = keysDone + 1, isFirst and keysDone + keyCount - 1 or 0 do
    -- UNLINK frees a large key in the background.
    call('UNLINK', KEYS[position])
    written[KEYS[position]] = false
  end
  return inTime
end

-- It writes, so that a Redis that is full or read-only does not pass for healthy. The number is 1 to check permissions.
function probe()
  if argument(1) == 1 then require('permissions')(KEYS[keysDone + 1]) end
  call('SET', KEYS[keysDone + 1], '', 'PX', 1)
  return true
end

function runOperation()
  if isPlain then
    local admitted = admitPlainly()
    if admitted then return end
  end
  if operation == 'consume' or operation == 'peek' then
    consume(operation == 'consume')
    return
  end
  local done = true
  readAccount(firstAccountAt)
  if operation == 'pay' then
    takePayment()
    return
  elseif operation == 'settle' then
    done = settle()
  elseif operation == 'renew' or operation == 'release' then
    done = changeSlot()
  elseif operation == 'block' then
    done = blockKey()
  elseif operation == 'penalize' then
    done = penalize()
  elseif operation == 'unblock' then
    done = unblock()
  elseif operation == 'grant' then
    done = grant()
  elseif operation == 'reset' then
    done = reset()
  elseif operation == 'eviction' then
    reply[replySize + 1], replySize = require('eviction')(), replySize + 1
  else
    done = probe()
  end
  reply[replySize + 1], replySize = done and 1 or 0, replySize + 1
end
