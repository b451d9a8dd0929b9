-- Returns Redis's `maxmemory-policy`, or '' where that is not told. Hosts that refuse CONFIG mostly allow INFO.
return function()
  local memory = redis.pcall('INFO', 'memory')
  return type(memory) == 'string' and memory:match('maxmemory_policy:([%w-]+)') or ''
end
