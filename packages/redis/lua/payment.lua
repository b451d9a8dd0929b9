-- Takes what a key used and earned while Redis was out of reach, as the core's accounting/payment.ts does.
-- The rules are those of the usages, and then those that earned the lockouts. The last keys are the count of lockouts,
-- the block and a marker. The numbers are the payment's age, the marker's life, how many usages and lockouts there are,
-- how long ago each lockout began, and for each usage the number of its charges and then three for each.

-- Returns the charges that start at the number `position`.
function readCharges(position)
  local charges = {}
  for index = 1, argument(position) do
    local before = position + (index - 1) * 3
    charges[index] = { units = argument(before + 1), agoMs = argument(before + 2), lifeMs = argument(before + 3) }
  end
  return charges
end

function chargeUsages(receipt)
  local position = 5 + argument(4)
  for index = 1, argument(3) do
    readRule(index)
    loadUsage(keysDone + index)
    adopt()
    local charges = readCharges(position)
    algorithm.chargeLate(charges)
    saveRecord()
    receipt[index * 2 - 1], receipt[index * 2] = generation, time - argument(1)
    position = position + 1 + #charges * 3
  end
end

function startLockouts()
  local earners = {}
  for index = argument(3) + 1, ruleCount do
    earners[index] = true
  end
  for nth = 1, argument(4) do
    local blockedMs = blockLeftMs(keysDone + keyCount - 1, false)
    lockOut(keysDone + keyCount - 1, earners, blockedMs, 0, argument(4 + nth))
  end
end

function takePayment()
  local marker, receipt = KEYS[keysDone + keyCount], {}
  local taken = call('GET', marker)
  if taken then
    receipt = require('details').unpack(taken, 0)
  else
    -- Redis does not undo a script that fails, so a key that holds something else must fail before any is written.
    for index = 1, argument(3) do
      readRule(index)
      loadUsage(keysDone + index)
    end
    call('SET', marker, '', 'PX', expiry(argument(2)))
    chargeUsages(receipt)
    call('SET', marker, require('details').pack(receipt), 'PX', expiry(argument(2)))
    startLockouts()
  end
  for index = 1, #receipt do
    reply[replySize + index] = receipt[index]
  end
  replySize = replySize + #receipt
end
