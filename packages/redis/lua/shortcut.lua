-- The commonest call, in a straight line: one token bucket or plain fixed window that admits at once, under the terms
-- that it was stored with. It does what operations/consume.lua would in less time, and returns nil for any other call.
local strings = require('strings')

return function(keysBefore, rule, cost, now, leastLifeMs)
  local algorithm, limit, window, capacity, align = rule[1], rule[2], rule[3], rule[4], rule[5]
  local isBucket = algorithm == 'token-bucket'
  if not isBucket and (algorithm ~= 'fixed-window' or align) then return end
  if cost == 0 or capacity * window >= 2 ^ 52 then return end

  local fetched, written = strings.fetched, strings.written
  local key, blockKey = KEYS[keysBefore + 1], KEYS[keysBefore + 2]
  local record = written[key] or fetched[keysBefore + 1]
  if record == true or fetched[keysBefore + 2] or written[blockKey] then return end

  local generation, at, time, used, storedLimit, storedCapacity
  if record then
    if #record ~= 44 then return end
    generation, at, time, used, storedLimit, storedCapacity = struct.unpack('<I4ddddd', record)
    if storedLimit ~= limit or storedCapacity ~= capacity or now < at then return end
    time = time + (now - at)
    if isBucket then used = used - (now - at) * limit elseif time >= 0 then used = 0 end
  end
  if not record or used <= 0 then
    generation, time, used = require('clock').nextGeneration(), isBucket and 0 or -window, 0
  end
  local unit = isBucket and window or 1
  if used > (capacity - cost) * unit then return end

  used = used + cost * unit
  local resetMs = isBucket and math.ceil(used / limit) or -time
  local lifeMs = string.format('%d', resetMs > leastLifeMs and resetMs or leastLifeMs)
  local charged = struct.pack('<I4ddddd', generation, now, time, used, limit, capacity)
  -- A key that seemed to be missing may hold another type.
  if not redis.call('SET', key, charged, 'PX', lifeMs, record and 'XX' or 'NX') then return end
  written[key] = charged
  local taken = math.ceil(used / unit)
  local refillMs = isBucket and math.ceil((used - (taken - 1) * unit) / limit) or -time
  return { 0, 0, 0, 0, capacity - taken, resetMs, refillMs, generation, time, used }
end
