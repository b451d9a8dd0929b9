-- Changes the slots in an account's one key, if it has any.
return function(account, change)
  local rule = account.rules[1]
  local usage = loadUsage(account, 1, rule)
  if usage.used == 0 then return false end
  local result = change(usage, rule, account.slot)
  saveRecord(usage, account.leastLifeMs)
  return result
end
