-- It writes, so that a Redis that is full or read-only does not pass for healthy. The number is 1 to check permissions.
return function(account)
  local key = KEYS[account.keysBefore + 1]
  if require('numbers')(account, 1) == 1 then require('permissions')(key) end
  redis.call('SET', key, '', 'PX', 1)
end
