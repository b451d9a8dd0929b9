-- It writes, so that a Redis that is full or read-only does not pass for healthy.
return function(call, checkPermissions)
  local key = KEYS[call.keysBefore + 1]
  if checkPermissions then require('permissions')(key) end
  redis.call('SET', key, '', 'PX', 1)
  return {}
end
