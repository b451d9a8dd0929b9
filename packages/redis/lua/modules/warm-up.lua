-- The twin of the core's accounting/warm-up.ts.
local RECORD = '<dddddddddd'
local RECORD_BYTES = 80

local floor, max, min = math.floor, math.max, math.min
local drainMs, records = require('algorithms/bucket').drainMs, require('records')

local WarmUp = {}
WarmUp.__index = WarmUp

-- The warm-up of the bucket in `bucketKey`, aged to `now`.
function WarmUp.open(bucketKey, rule, now)
  local key, window = bucketKey .. ':warm', rule.window
  local record = redis.call('GET', key)
  local time, used, warmth = 0, 0, { 0, 0, 0, 0, 0 }
  if record then
    if #record ~= RECORD_BYTES then error('the key holds no Spillway record') end
    local at, storedTime, storedUsed, limit, capacity, heat, calledAt, busyUntil, pressedUntil, coldAt = struct.unpack(RECORD, record)
    local elapsed = max(0, now - at)
    time, used = storedTime + elapsed, max(0, storedUsed - elapsed * limit)
    used = min(used, rule.capacity * window + max(0, used - capacity * window))
    if time < coldAt then warmth = { heat, calledAt, busyUntil, pressedUntil, coldAt } elseif used == 0 then time = 0 end
  end
  local heat = min(rule.warmUp, warmth[1] + (time <= warmth[3] and time - warmth[2] or 0))
  return setmetatable({ key = key, rule = rule, now = now, time = time, used = used, warmth = warmth, heat = heat }, WarmUp)
end

function WarmUp:save()
  local rule = self.rule
  local record = struct.pack(RECORD, self.now, self.time, self.used, rule.limit, rule.capacity, unpack(self.warmth))
  redis.call('SET', self.key, record, 'PX', records.expiry(max(drainMs(self.used, rule.limit), self.warmth[5] - self.time)))
end

function WarmUp:weigh(parts, heat)
  return floor(parts * ((3 * self.rule.warmUp) / (self.rule.warmUp + 2 * heat)))
end

function WarmUp:fitMs(cost, heat)
  local rule = self.rule
  return drainMs(self.used - max(0, rule.capacity * rule.window - self:weigh(cost * rule.window, heat)), rule.limit)
end

function WarmUp:waitMs(cost, heat)
  local rule, fitMs = self.rule, self:fitMs(cost, heat)
  if rule.algorithm.spacesCalls then return max(fitMs, drainMs(self.used, rule.limit) - rule.maxWait) end
  return max(0, fitMs - rule.maxWait)
end

function WarmUp:afterDemand(cost, queuedMs)
  local rule, time = self.rule, self.time
  local busyUntil, pressedUntil, coldAt = unpack(self.warmth, 3)
  local worth = (3 * cost * rule.window) / rule.limit
  local busy = min(max(busyUntil, time) + worth, time + queuedMs + max(worth, rule.warmUp / 2))
  local pressed = max(pressedUntil, time) + worth
  local most = time + max(worth, rule.warmUp / 10)
  local heldMs = max(math.ceil(worth) + 1, pressed > most and rule.warmUp or 0)
  return { self.heat, time, busy, min(pressed, most), max(coldAt, time + queuedMs + heldMs) }
end

-- Returns whether the call fits. With `isDemand`, the call warms the key, admitted or not.
function WarmUp:ask(cost, isDemand)
  local rule, spacesCalls = self.rule, self.rule.algorithm.spacesCalls
  if cost == 0 or cost > rule.capacity then return true end
  local warmFitMs = max(self:fitMs(cost, rule.warmUp), rule.warmUp - self.heat)
  if isDemand then
    local delayMs = spacesCalls and drainMs(self.used, rule.limit) or min(self:fitMs(cost, self.heat), warmFitMs)
    self.warmth = self:afterDemand(cost, min(delayMs, rule.maxWait))
    self:save()
  end
  local warmsInTime = not spacesCalls and self.time + warmFitMs <= self.warmth[3] and warmFitMs <= rule.maxWait
  return warmsInTime or self:waitMs(cost, self.heat) == 0
end

local function workBy(time, warmUp)
  return time < warmUp and (time * (warmUp + time)) / (3 * warmUp) or time - warmUp / 3
end

local function timeFor(work, warmUp)
  return 3 * work < 2 * warmUp and (math.sqrt(warmUp * (warmUp + 12 * work)) - warmUp) / 2 or work + warmUp / 3
end

function WarmUp:levelWith(parts)
  local used, heat, limit, warmUp = self.used, self.heat, self.rule.limit, self.rule.warmUp
  local room = self.rule.algorithm.spacesCalls and 0 or self.rule.capacity * self.rule.window
  local atPresentHeat = max(0, used + self:weigh(parts, heat))
  if parts == 0 or heat == warmUp or max(used, atPresentHeat) <= room then return atPresentHeat end
  local weight, done = (3 * warmUp) / (warmUp + 2 * heat), workBy(heat, warmUp)
  local queued = used > room and limit * (workBy(heat + (used - room) / limit, warmUp) - done) or 0
  local unweighed = max(0, min(used, room) / weight + queued + parts)
  if unweighed * weight <= room then return floor(unweighed * weight) end
  return room + floor(limit * (timeFor(done + (unweighed - room / weight) / limit, warmUp) - heat))
end

function WarmUp:add(parts)
  local rule, first = self.rule, min(math.abs(parts), self.rule.window)
  if parts > 0 then
    local aheadMs = rule.algorithm.spacesCalls and drainMs(self.used, rule.limit) or self:fitMs(1, self.heat)
    self.used = self.used + self:weigh(first, min(rule.warmUp, self.heat + aheadMs))
    self.used = self:levelWith(parts - first)
  else
    self.used = max(0, self:levelWith(parts + first) + self:weigh(-first, self.heat))
  end
  self:save()
end

return WarmUp
