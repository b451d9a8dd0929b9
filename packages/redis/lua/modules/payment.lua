-- The twin of the core's accounting/payment.ts. The marker is a key of its own, and holds the receipt.
local details, records, usages = require('details'), require('records'), require('usage')

local function take(account, marker)
  local markerMs, receipt = records.expiry(account.markerMs), {}
  -- Redis does not undo a script that fails, so a key that holds something else must fail before any is written.
  for index, rule in ipairs(account.rules) do usages.load(account, index, rule) end
  redis.call('SET', marker, '', 'PX', markerMs)
  for index, rule in ipairs(account.rules) do
    local usage = rule.usage
    usages.adopt(usage, rule)
    rule.algorithm.chargeLate(usage, rule, account.charges[index])
    records.save(usage)
    receipt[index * 2 - 1], receipt[index * 2] = usage.generation, usage.time - account.ageMs
  end
  redis.call('SET', marker, details.pack(receipt), 'PX', markerMs)
  for _, agoMs in ipairs(account.lockoutsAgoMs) do require('blocks').lockOut(account, account.earners, agoMs) end
  return receipt
end

local function pay(accounts, reply, size)
  local marker = KEYS[accounts[1].keysBefore + accounts[1].markerKey]
  local taken = redis.call('GET', marker)
  reply[size + 1] = taken and details.unpack(taken, 0) or take(accounts[1], marker)
  return size + 1
end

return { pay = pay }
