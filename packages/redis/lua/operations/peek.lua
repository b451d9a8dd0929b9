-- The keys are one for each rule, and the block.
return function(account)
  for index, rule in ipairs(account.rules) do
    local usage = loadUsage(account, index, rule)
    if usage.rule ~= rule then adopt(usage, rule) end
    askUsage(usage, rule, account.cost)
  end
  account.blockedMs = require('blocks').leftMs(account, false)
  addResult(account, false)
end
