-- It writes, so that a Redis that is full or read-only does not pass for healthy.
return function(call)
  redis.call('SET', KEYS[call.keysBefore + 1], '', 'PX', 1)
  return {}
end
