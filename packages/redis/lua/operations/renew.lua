return function(call, hold)
  local renewed = require('tend')(call, function(usage, rule) return rule.algorithm.renew(usage, rule, hold) end)
  return { renewed and 1 or 0 }
end
