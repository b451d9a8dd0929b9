-- Questions about the server itself.
local server = {}

-- It writes, so that a Redis that is full or read-only does not pass for healthy.
function server.probe(accounts, reply, size)
  local key = KEYS[accounts[1].keysBefore + 1]
  if accounts[1].checksPermissions then require('permissions')(key) end
  redis.call('SET', key, '', 'PX', 1)
  reply[size + 1] = 1
  return size + 1
end

-- Answers Redis's `maxmemory-policy`, or '' where that is not told. Hosts that refuse CONFIG mostly allow INFO.
function server.eviction(_, reply, size)
  local memory = redis.pcall('INFO', 'memory')
  reply[size + 1] = type(memory) == 'string' and memory:match('maxmemory_policy:([%w-]+)') or ''
  return size + 1
end

return server
