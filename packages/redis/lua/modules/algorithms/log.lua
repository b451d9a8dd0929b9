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

-- Redis walks a list from the end that the index counts from, so count from the nearer one.
local function entryAt(log, index)
  local entry = log.entries[index]
  if not entry then
    local position = index * 2 > log.length and index - log.length - 1 or index
    entry = { struct.unpack(ENTRY, redis.call('LINDEX', log.key, position)) }
    log.entries[index] = entry
  end
  return entry
end

local function totalBefore(log, index)
  return index > 1 and entryAt(log, index - 1)[TOTAL] or log.droppedTotal
end

local function isAfter(_, entry, time)
  return entry[TIME] > time
end

local function leavesAtMost(log, entry, cost)
  local left = log.total - entry[TOTAL]
  return left <= cost or log.refunds and left - log.refunds:after(entry[TIME]) <= cost
end

-- The first index from `low` on whose entry `passes`.
local function first(log, low, passes, bound)
  local high, stride = low, 1
  while high <= log.length and not passes(log, log.entries[high] or entryAt(log, high), bound) do
    low = high + 1
    high = math.min(high + stride, log.length + 1)
    stride = stride * 2
  end
  while low < high do
    local middle = math.floor((low + high) / 2)
    if passes(log, entryAt(log, middle), bound) then high = middle else low = middle + 1 end
  end
  return low
end

-- An empty log, which replaces whatever the key holds when it is first added to.
function Log.new(key)
  return setmetatable({ key = key, length = 0, total = 0, droppedTotal = 0, entries = {}, isNew = true }, Log)
end

function Log.readRecord(key)
  return redis.call('LINDEX', key, 0)
end

function Log.open(key, droppedTotal, generation)
  local length, refunds = redis.call('LLEN', key) - 1, false
  -- Few logs have refunds, and this is the quicker command.
  if redis.call('EXISTS', key .. REFUNDS) == 1 then refunds = require('algorithms/refunds').open(key .. REFUNDS, generation) end
  local log = { key = key, length = length, total = 0, droppedTotal = droppedTotal, entries = {}, generation = generation, refunds = refunds }
  log.total = totalBefore(log, length + 1)
  return setmetatable(log, Log)
end

function Log:summary()
  return self.droppedTotal
end

function Log:writeRecord(record, lifeMs)
  redis.call('LSET', self.key, 0, record)
  redis.call('PEXPIRE', self.key, lifeMs)
  if self.refunds then redis.call('PEXPIRE', self.refunds.key, lifeMs) end
end

function Log:delete()
  redis.call('UNLINK', self.key, self.key .. REFUNDS)
end

function Log:forgetRefunds()
  redis.call('UNLINK', self.refunds.key)
  self.refunds = false
end

function Log:newestTime()
  local time = entryAt(self, self.length)[TIME]
  return self.refunds and self.refunds.latest >= time and self:timeLeaving(0) or time
end

function Log:costAfter(time)
  local cost = self.total - totalBefore(self, first(self, 1, isAfter, time))
  return self.refunds and cost - self.refunds:after(time) or cost
end

function Log:timeLeaving(cost)
  local index = first(self, 1, leavesAtMost, cost)
  return entryAt(self, index < self.length and index or self.length)[TIME]
end

-- A short log that has this one's answers about a call of `cost`: when the oldest entry leaves, when there is room for
-- one unit and for the call, and when the last entry leaves. It is pairs of a time and the cost that is left after it.
function Log:sketch(used, limit, cost)
  if used == 0 then return {} end
  local oldest, newest = self:timeLeaving(used - 1), self:newestTime()
  if used + cost <= limit or cost > limit and used <= limit then return { oldest, used - 1, newest, 0 } end
  local forOne, forCall = math.max(0, math.min(used, limit) - 1), math.max(0, limit - math.max(1, cost))
  return { oldest, used - 1, self:timeLeaving(forOne), forOne, self:timeLeaving(forCall), forCall, newest, 0 }
end

function Log:create()
  -- Not DEL: a full Redis refuses a script only at its first write, and only if that adds data.
  if redis.call('RPUSH', self.key, '') > 1 then redis.call('LTRIM', self.key, -1, -1) end
  self.isNew = false
end

function Log:add(time, cost)
  local total = self.total + cost
  local entry = struct.pack(ENTRY, time, total)
  if self.isNew then self:create() end
  if self.length > 0 and entryAt(self, self.length)[TIME] == time then
    redis.call('LSET', self.key, -1, entry)
  else
    redis.call('RPUSH', self.key, entry)
    self.length = self.length + 1
  end
  self.entries[self.length], self.total = { time, total }, total
end

-- Adds `costs`, by their times, which are `earliest` or later.
function Log:insert(costs, earliest)
  local index, times, entries = first(self, 1, isAfter, earliest - 1), {}, {}
  if self.length - index >= MOST_REWRITTEN then
    -- They count as of the earliest time that can be rewritten, and so for a little too long.
    index = self.length - MOST_REWRITTEN + 1
    local given, from = costs, entryAt(self, index)[TIME]
    costs = {}
    for time, cost in pairs(given) do costs[math.max(time, from)] = (costs[math.max(time, from)] or 0) + cost end
  end
  local total = totalBefore(self, index)
  local before = total
  for _, entry in ipairs(self.isNew and {} or redis.call('LRANGE', self.key, index, -1)) do
    local time, totalAfter = struct.unpack(ENTRY, entry)
    costs[time], before = (costs[time] or 0) + totalAfter - before, totalAfter
  end
  for time in pairs(costs) do times[#times + 1] = time end
  table.sort(times)
  for place, time in ipairs(times) do
    total = total + costs[time]
    entries[place] = struct.pack(ENTRY, time, total)
  end
  if self.isNew then self:create() end
  self:replaceFrom(index, entries, total)
end

-- Takes `cost` off the entry at `time`. Entries up to the time `agedOut` have left the window.
function Log:subtract(time, cost, agedOut)
  -- Only an entry that was inserted can be older than the log's clock, and `refunds` has no place for such a time.
  if time < 0 and self.length > MOST_REWRITTEN then return end
  local beforeTail = time < 0 and 0 or self.length - SHORT_TAIL
  if beforeTail < 1 or entryAt(self, beforeTail)[TIME] < time then
    local index = first(self, math.max(1, beforeTail + 1), isAfter, time - 1)
    return self:rewriteFrom(index, function() return cost end)
  end
  self:dropThrough(agedOut)
  self.refunds = self.refunds or require('algorithms/refunds').new(self.key .. REFUNDS, self.generation)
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
  local before, kept = totalBefore(self, index), {}
  for _, entry in ipairs(redis.call('LRANGE', self.key, index, -1)) do
    local time, total = struct.unpack(ENTRY, entry)
    total = total - refundedThrough(time)
    if total > before then kept[#kept + 1], before = struct.pack(ENTRY, time, total), total end
  end
  self:replaceFrom(index, kept, before)
end

function Log:replaceFrom(index, entries, total)
  redis.call('LTRIM', self.key, 0, index - 1)
  for from = 1, #entries, LARGEST_PUSH do
    redis.call('RPUSH', self.key, unpack(entries, from, math.min(from + LARGEST_PUSH - 1, #entries)))
  end
  self.length, self.total, self.entries = index - 1 + #entries, total, {}
end

-- The last entry dropped stays behind as element 0, for the record to overwrite.
function Log:dropThrough(time)
  if self.refunds and self.refunds.latest <= time then self:forgetRefunds() end
  local oldest = first(self, 1, isAfter, time)
  if oldest == 1 then return end
  self.droppedTotal = totalBefore(self, oldest)
  redis.call('LTRIM', self.key, oldest - 1, -1)
  self.length = self.length - (oldest - 1)
  self.entries = {}
end

return Log
