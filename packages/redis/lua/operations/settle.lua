-- The keys are one for each rule, and a marker.
local records = require('records')
local Usage = require('usage')

return function(call, charged, cost, receipts, deadline)
  local usages = {}
  for index, rule in ipairs(call.rules) do usages[index] = Usage.load(call, index, rule) end
  return require('once')(call, deadline, function()
    for index, rule in ipairs(call.rules) do
      local usage, receipt = usages[index], receipts[index]
      local settles = not rule.lease and rule.capacity > 0
      if settles and cost > charged then
        rule.algorithm.charge(usage, usage.rule, cost - charged)
        records.write(call, usage)
      elseif settles and usage.generation == receipt.generation then
        local terms = rule.limit >= usage.rule.limit and rule or usage.rule
        if rule.algorithm.refund then rule.algorithm.refund(usage, terms, charged - cost, receipt) end
        records.write(call, usage)
      end
    end
  end)
end
