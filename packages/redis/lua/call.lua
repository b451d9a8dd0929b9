-- What the calls of a run share, as its operation takes it. `keysBefore` is set for each call.
return function(plan, keyCount, now, leastLifeMs)
  local rules = {}
  for index, fields in ipairs(plan) do
    local algorithm, limit, window, capacity, align, monthly, maxWait, lease, blockFor = unpack(fields)
    rules[index] = {
      algorithm = require('algorithms/' .. algorithm), limit = limit, window = window, capacity = capacity,
      align = align, monthly = monthly, maxWait = maxWait or 0, lease = lease, blockFor = blockFor or 0,
    }
  end
  return { rules = rules, keysBefore = 0, keyCount = keyCount, now = now, leastLifeMs = leastLifeMs }
end
