return function(call, hold)
  require('tend')(call, function(usage, rule) rule.algorithm.release(usage, hold) end)
  return {}
end
