-- The commonest call, in a straight line: one token bucket or plain fixed window that admits at once, under the terms
-- that it was stored with. It does what operations/consume.lua would, in half the time, and leaves all else to that.
local clock = require('clock')
local strings = require('strings')

local RECORD, RECORD_BYTES = '<I4ddddd', 44

-- Returns nothing if the run's calls cannot take the shortcut, else a function that replies to a call or returns nil.
return function(rule, cost, now, leastLifeMs)
  local limit, window, capacity = rule.limit, rule.window, rule.capacity
  local isBucket = rule.algorithm == 'token-bucket'
  if not isBucket and (rule.algorithm ~= 'fixed-window' or rule.align) then return end
  if cost == 0 or cost > capacity or capacity * window >= 2 ^ 52 then return end
  local unit = isBucket and window or 1
  local fetched, written, keys, ceil = strings.fetched, strings.written, KEYS, math.ceil

  return function(keysBefore)
    local key = keys[keysBefore + 1]
    local record = written[key] or fetched[keysBefore + 1]
    if record == true or fetched[keysBefore + 2] or written[keys[keysBefore + 2]] then return end

    local generation, at, time, used, storedLimit, storedCapacity
    if record then
      if #record ~= RECORD_BYTES then return end
      generation, at, time, used, storedLimit, storedCapacity = struct.unpack(RECORD, record)
      if storedLimit ~= limit or storedCapacity ~= capacity or now < at then return end
      time = time + (now - at)
      if isBucket then used = used - (now - at) * limit elseif time >= 0 then used = 0 end
    end
    if not record or used <= 0 then generation, time, used = clock.nextGeneration(), isBucket and 0 or -window, 0 end
    if used > (capacity - cost) * unit then return end

    used = used + cost * unit
    local resetMs = isBucket and ceil(used / limit) or -time
    local lifeMs = string.format('%d', resetMs > leastLifeMs and resetMs or leastLifeMs)
    local charged = struct.pack(RECORD, generation, now, time, used, limit, capacity)
    -- A key that seemed to be missing may hold another type.
    if not redis.call('SET', key, charged, 'PX', lifeMs, record and 'XX' or 'NX') then return end
    written[key] = charged
    return { 0, 0, 0, 0, capacity - ceil(used / unit), resetMs, generation, time, used }
  end
end
