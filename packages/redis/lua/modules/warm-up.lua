-- A bucket's warm-up, step for step as in the core's accounting/warm-up.ts. `open` puts one in hand.
local WARMTH = '<dddddddddd'
local floor, max, min = math.floor, math.max, math.min
local key, now, leastLifeMs, spacesCalls, limit, window, capacity, maxWait, warmUp
local time, used, heat, storedHeat, calledAt, busyUntil, pressedUntil, coldAt
local warm = {}

local function drain(parts)
  return parts > 0 and math.ceil(parts / limit) or 0
end

local function weigh(parts, atHeat)
  return floor(parts * ((3 * warmUp) / (warmUp + 2 * atHeat)))
end

local function fit(cost, atHeat)
  return drain(used - max(0, capacity * window - weigh(cost * window, atHeat)))
end

local function wait(cost, atHeat)
  if spacesCalls then return max(fit(cost, atHeat), drain(used) - maxWait) end
  return max(0, fit(cost, atHeat) - maxWait)
end

local function workBy(elapsed)
  return elapsed < warmUp and (elapsed * (warmUp + elapsed)) / (3 * warmUp) or elapsed - warmUp / 3
end

local function timeFor(work)
  return 3 * work < 2 * warmUp and (math.sqrt(warmUp * (warmUp + 12 * work)) - warmUp) / 2 or work + warmUp / 3
end

local function levelWith(parts)
  local room = spacesCalls and 0 or capacity * window
  local atPresentHeat = max(0, used + weigh(parts, heat))
  if parts == 0 or heat == warmUp or max(used, atPresentHeat) <= room then return atPresentHeat end
  local weight, done = (3 * warmUp) / (warmUp + 2 * heat), workBy(heat)
  local queued = used > room and limit * (workBy(heat + (used - room) / limit) - done) or 0
  local unweighed = max(0, min(used, room) / weight + queued + parts)
  if unweighed * weight <= room then return floor(unweighed * weight) end
  return room + floor(limit * (timeFor(done + (unweighed - room / weight) / limit) - heat))
end

local function save()
  local record = struct.pack(WARMTH, now, time, used, limit, capacity, storedHeat, calledAt, busyUntil, pressedUntil, coldAt)
  redis.call('SET', key, record, 'PX', string.format('%d', min(2 ^ 53, max(leastLifeMs, drain(used), coldAt - time))))
end

function warm.open(...)
  key, now, leastLifeMs, spacesCalls, limit, window, capacity, maxWait, warmUp = ...
  local record = redis.call('GET', key)
  time, used, coldAt = 0, 0, 0
  if record then
    if #record ~= 80 then error('the key holds no Spillway record') end
    local at, storedLimit, storedCapacity
    at, time, used, storedLimit, storedCapacity, storedHeat, calledAt, busyUntil, pressedUntil, coldAt = struct.unpack(WARMTH, record)
    local elapsed = max(0, now - at)
    time, used = time + elapsed, max(0, used - elapsed * storedLimit)
    used = min(used, capacity * window + max(0, used - storedCapacity * window))
    if used == 0 and time >= coldAt then time, coldAt = 0, 0 end
  end
  if time >= coldAt then storedHeat, calledAt, busyUntil, pressedUntil, coldAt = 0, 0, 0, 0, 0 end
  heat = min(warmUp, storedHeat + (time <= busyUntil and time - calledAt or 0))
  return warm
end

function warm.ask(waitMs, delayMs, cost, isDemand)
  if cost == 0 or cost > capacity then return waitMs, delayMs end
  local warmFitMs = max(fit(cost, warmUp), warmUp - heat)
  local ownDelayMs = spacesCalls and drain(used) or min(fit(cost, heat), warmFitMs)
  if isDemand then
    local queuedMs, worth = min(ownDelayMs, maxWait), (3 * cost * window) / limit
    local pressed, most = max(pressedUntil, time) + worth, time + max(worth, warmUp / 10)
    busyUntil = min(max(busyUntil, time) + worth, time + queuedMs + max(worth, warmUp / 2))
    coldAt = max(coldAt, time + queuedMs + max(math.ceil(worth) + 1, pressed > most and warmUp or 0))
    storedHeat, calledAt, pressedUntil = heat, time, min(pressed, most)
    save()
  end
  local ownWaitMs = wait(cost, heat)
  if not spacesCalls and time + warmFitMs <= busyUntil then ownWaitMs = min(ownWaitMs, max(0, warmFitMs - maxWait)) end
  if time + ownWaitMs >= coldAt and ownWaitMs > 0 then ownWaitMs = wait(cost, 0) end
  return max(waitMs, ownWaitMs), maxWait > 0 and max(delayMs, ownDelayMs) or delayMs
end

function warm.add(parts)
  local first = min(math.abs(parts), window)
  if parts > 0 then
    local aheadMs = spacesCalls and drain(used) or fit(1, heat)
    used = used + weigh(first, min(warmUp, heat + aheadMs))
    used = levelWith(parts - first)
  else
    used = max(0, levelWith(parts + first) + weigh(-first, heat))
  end
  save()
end

function warm.finish(cost, remaining, resetMs, refillMs)
  if cost > 0 then warm.add(cost * window) end
  local unit = weigh(window, heat)
  local room = max(used == 0 and 1 or 0, floor((capacity * window - used) / unit))
  if spacesCalls then room = max(0, min(room, floor((maxWait * limit - used) / unit) + 1)) end
  resetMs = max(resetMs, drain(used))
  if room > remaining then return remaining, resetMs, refillMs end
  local ownRefillMs = max(fit(room + 1, heat), spacesCalls and drain(used - max(0, maxWait * limit - room * unit)) or 0)
  return room, resetMs, room == remaining and max(refillMs, ownRefillMs) or ownRefillMs
end

return warm
