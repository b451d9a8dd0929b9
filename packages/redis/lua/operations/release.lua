local function release(usage, rule, slot)
  rule.algorithm.release(usage, slot)
end

return function(account)
  require('change-slots')(account, release)
end
