-- Charges the account's cost on top, or refunds it if it is negative. The keys are one for each rule, and a marker. The
-- numbers are a deadline, and then each rule's receipt.
local number = require('numbers')

local receipt = { generation = 0, time = 0, used = 0 }

local function settle(account)
  local change = account.cost
  for index, rule in ipairs(account.rules) do
    local usage, at = account[index], index * 3 - 1
    receipt.generation, receipt.time, receipt.used = number(account, at), number(account, at + 1), number(account, at + 2)
    local settles = rule.lease == 0 and rule.capacity > 0
    if settles and change > 0 then
      rule.algorithm.charge(usage, usage.rule, change)
      saveRecord(usage, account.leastLifeMs)
    elseif settles and usage.generation == receipt.generation then
      local terms = rule.limit >= usage.rule.limit and rule or usage.rule
      if rule.algorithm.refund then rule.algorithm.refund(usage, terms, -change, receipt) end
      saveRecord(usage, account.leastLifeMs)
    end
  end
end

return function(account)
  for index, rule in ipairs(account.rules) do loadUsage(account, index, rule) end
  return require('once')(account, settle)
end
