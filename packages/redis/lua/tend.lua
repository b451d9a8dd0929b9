-- Changes the holds in a call's one key, if it has any.
return function(call, change)
  local rule = call.rules[1]
  local usage = require('usage').load(call, 1, rule)
  if usage.used == 0 then return false end
  local result = change(usage, rule)
  require('records').write(call, usage)
  return result
end
