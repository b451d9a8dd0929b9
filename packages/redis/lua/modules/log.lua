-- Charges in order of time, in a Redis list. Element 0 is the usage's record; each later one is an entry, which holds
-- a time and the running total. `refunds`, if there are any, are not yet in those totals.
local Log = {}
Log.__index = Log

local ENTRY = '<dd'
local TIME, TOTAL = 1, 2
local REFUNDS = ':refunds'
-- A refund rewrites at most this many entries.
local SHORT_TAIL = 32
-- No call rewrites more than this many, which takes Redis tens of milliseconds.
local MOST_REWRITTEN = 10000
-- Well below the most arguments that Lua can unpack.
local LARGEST_PUSH = 1000

-- An empty log, which replaces whatever the key holds when it is first added to.
function Log.new(key)
  return setmetatable({ key = key, length = 0, droppedTotal = 0, entries = {}, isNew = true }, Log)
end

function Log.readRecord(key)
  return redis.call('LINDEX', key, 0)
end

function Log.open(key, droppedTotal, generation)
  local length = redis.call('LLEN', key) - 1
  local owner, latest = unpack(redis.call('HMGET', key .. REFUNDS, 'generation', 'latest'))
  local refunds = tonumber(owner) == generation and require('refunds').open(key .. REFUNDS, tonumber(latest))
  return setmetatable({
    key = key, length = length, droppedTotal = droppedTotal, entries = {}, generation = generation, refunds = refunds,
  }, Log)
end

function Log:summary()
  return self.droppedTotal
end

function Log:writeRecord(record, lifeMs)
  redis.call('LSET', self.key, 0, record)
  redis.call('PEXPIRE', self.key, lifeMs)
  if not self.refunds then return end
  -- Emptied entries at the end do not keep the log alive, but a process that knows nothing of refunds may.
  local longerMs = math.max(0, self.refunds.latest - self:newestTime())
  redis.call('PEXPIRE', self.refunds.key, string.format('%d', lifeMs + longerMs))
end

function Log:delete()
  redis.call('UNLINK', self.key, self.key .. REFUNDS)
end

function Log:forgetRefunds()
  redis.call('UNLINK', self.refunds.key)
  self.refunds = false
end

-- Redis walks a list from the end that the index counts from, so count from the nearer one.
function Log:position(index)
  return index * 2 > self.length and index - self.length - 1 or index
end

function Log:entry(index)
  if not self.entries[index] then
    self.entries[index] = { struct.unpack(ENTRY, redis.call('LINDEX', self.key, self:position(index))) }
  end
  return self.entries[index]
end

function Log:totalBefore(index)
  return index > 1 and self:entry(index - 1)[TOTAL] or self.droppedTotal
end

function Log:isAfter(index, time)
  return self:entry(index)[TIME] > time
end

function Log:leavesAtMost(index, cost)
  local entry = self:entry(index)
  local left = self:totalBefore(self.length + 1) - entry[TOTAL]
  return left <= cost or self.refunds and left - self.refunds:after(entry[TIME]) <= cost
end

-- The first index from `low` on that `passes`.
function Log:first(low, passes, bound)
  local high, stride = low, 1
  while high <= self.length and not passes(self, high, bound) do
    low = high + 1
    high = math.min(high + stride, self.length + 1)
    stride = stride * 2
  end
  while low < high do
    local middle = math.floor((low + high) / 2)
    if passes(self, middle, bound) then high = middle else low = middle + 1 end
  end
  return low
end

function Log:newestTime()
  local time = self:entry(self.length)[TIME]
  return self.refunds and self.refunds.latest >= time and self:timeLeaving(0) or time
end

function Log:costAfter(time)
  local cost = self:totalBefore(self.length + 1) - self:totalBefore(self:first(1, Log.isAfter, time))
  return self.refunds and cost - self.refunds:after(time) or cost
end

function Log:timeLeaving(cost)
  return self:entry(math.min(self:first(1, Log.leavesAtMost, cost), self.length))[TIME]
end

function Log:create()
  -- Not DEL: a full Redis refuses a script only at its first write, and only if that adds data.
  if self.isNew and redis.call('RPUSH', self.key, '') > 1 then redis.call('LTRIM', self.key, -1, -1) end
  self.isNew = false
end

function Log:add(time, cost)
  local total = self:totalBefore(self.length + 1) + cost
  local entry = struct.pack(ENTRY, time, total)
  self:create()
  if self.length > 0 and self:entry(self.length)[TIME] == time then
    redis.call('LSET', self.key, -1, entry)
  else
    redis.call('RPUSH', self.key, entry)
    self.length = self.length + 1
  end
  self.entries[self.length] = { time, total }
end

-- Adds `costs`, by their times, which are `earliest` or later.
function Log:insert(costs, earliest)
  local index, times, entries = self:first(1, Log.isAfter, earliest - 1), {}, {}
  if self.length - index >= MOST_REWRITTEN then
    -- They count as of the earliest time that can be rewritten, and so for a little too long.
    index = self.length - MOST_REWRITTEN + 1
    local given, from = costs, self:entry(index)[TIME]
    costs = {}
    for time, cost in pairs(given) do costs[math.max(time, from)] = (costs[math.max(time, from)] or 0) + cost end
  end
  local total = self:totalBefore(index)
  local totalBefore = total
  for _, entry in ipairs(self.isNew and {} or redis.call('LRANGE', self.key, index, -1)) do
    local time, totalAfter = struct.unpack(ENTRY, entry)
    costs[time], totalBefore = (costs[time] or 0) + totalAfter - totalBefore, totalAfter
  end
  for time in pairs(costs) do times[#times + 1] = time end
  table.sort(times)
  for place, time in ipairs(times) do
    total = total + costs[time]
    entries[place] = struct.pack(ENTRY, time, total)
  end
  self:create()
  self:replaceFrom(index, entries)
end

-- Takes `cost` off the entry at `time`. Entries up to the time `agedOut` have left the window.
function Log:subtract(time, cost, agedOut)
  -- Only an entry that was inserted can be older than the log's clock, and `refunds` has no place for such a time.
  if time < 0 and self.length > MOST_REWRITTEN then return end
  local beforeTail = time < 0 and 0 or self.length - SHORT_TAIL
  if beforeTail < 1 or self:entry(beforeTail)[TIME] < time then
    local index = self:first(math.max(1, beforeTail + 1), Log.isAfter, time - 1)
    return self:rewriteFrom(index, function() return cost end)
  end
  self:dropThrough(agedOut)
  self.refunds = self.refunds or require('refunds').new(self.key .. REFUNDS, self.generation)
  self.refunds:add(time, cost, agedOut)
  -- An entry costs 1 or more unless it was emptied, so past this length most are empty.
  local isMostlyEmpty = self.length > 2 * self:costAfter(agedOut) + SHORT_TAIL
  if isMostlyEmpty and self.length <= MOST_REWRITTEN then self:compact(agedOut) end
end

-- Writes the refunds into the totals. It halves the log at least, so it is as rare as it is long.
function Log:compact(agedOut)
  local refunds = self.refunds
  refunds:fetchAll()
  local refunded = refunds:after(agedOut)
  self:rewriteFrom(1, function(time) return refunded - refunds:after(time) end)
  self:forgetRefunds()
end

-- Lowers the totals from `index` on by `refundedThrough(time)`. An entry that is left with nothing goes.
-- They are written anew, since setting each would walk the list once for each.
function Log:rewriteFrom(index, refundedThrough)
  local totalBefore, kept = self:totalBefore(index), {}
  for _, entry in ipairs(redis.call('LRANGE', self.key, index, -1)) do
    local time, total = struct.unpack(ENTRY, entry)
    total = total - refundedThrough(time)
    if total > totalBefore then kept[#kept + 1], totalBefore = struct.pack(ENTRY, time, total), total end
  end
  self:replaceFrom(index, kept)
end

function Log:replaceFrom(index, entries)
  redis.call('LTRIM', self.key, 0, index - 1)
  for first = 1, #entries, LARGEST_PUSH do
    redis.call('RPUSH', self.key, unpack(entries, first, math.min(first + LARGEST_PUSH - 1, #entries)))
  end
  self.length, self.entries = index - 1 + #entries, {}
end

-- The last entry dropped stays behind as element 0, for the record to overwrite.
function Log:dropThrough(time)
  if self.refunds and self.refunds.latest <= time then self:forgetRefunds() end
  local first = self:first(1, Log.isAfter, time)
  if first == 1 then return end
  self.droppedTotal = self:totalBefore(first)
  redis.call('LTRIM', self.key, first - 1, -1)
  self.length = self.length - (first - 1)
  self.entries = {}
end

return Log
