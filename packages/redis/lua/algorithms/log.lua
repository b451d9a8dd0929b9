-- Charges in order of time, in a Redis list. Element 0 is the usage's record; each later one is an entry, which holds
-- a time and the running total.
local Log = {}
Log.__index = Log

local ENTRY = '<dd'
local TIME, TOTAL = 1, 2

-- An empty log, which replaces whatever the key holds when it is first added to.
function Log.new(key)
  return setmetatable({ key = key, length = 0, droppedTotal = 0, entries = {}, isNew = true }, Log)
end

function Log.readRecord(key)
  return redis.call('LINDEX', key, 0)
end

function Log.open(key, droppedTotal)
  local length = redis.call('LLEN', key) - 1
  return setmetatable({ key = key, length = length, droppedTotal = droppedTotal, entries = {} }, Log)
end

function Log:summary()
  return self.droppedTotal
end

function Log:writeRecord(record, lifeMs)
  redis.call('LSET', self.key, 0, record)
  redis.call('PEXPIRE', self.key, lifeMs)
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

function Log:firstAbove(field, bound)
  local low, high, stride = 1, 1, 1
  while high <= self.length and self:entry(high)[field] <= bound do
    low = high + 1
    high = math.min(high + stride, self.length + 1)
    stride = stride * 2
  end
  while low < high do
    local middle = math.floor((low + high) / 2)
    if self:entry(middle)[field] <= bound then low = middle + 1 else high = middle end
  end
  return low
end

function Log:newestTime()
  return self:entry(self.length)[TIME]
end

function Log:costAfter(time)
  return self:totalBefore(self.length + 1) - self:totalBefore(self:firstAbove(TIME, time))
end

function Log:timeLeaving(cost)
  local total = self:totalBefore(self.length + 1)
  return self:entry(math.min(self:firstAbove(TOTAL, total - cost - 1), self.length))[TIME]
end

function Log:add(time, cost)
  local total = self:totalBefore(self.length + 1) + cost
  local entry = struct.pack(ENTRY, time, total)
  if self.isNew then
    -- Not DEL: a full Redis refuses a script only at its first write, and only if that adds data.
    if redis.call('RPUSH', self.key, '') > 1 then redis.call('LTRIM', self.key, -1, -1) end
    self.isNew = false
  end
  if self.length > 0 and self:newestTime() == time then
    redis.call('LSET', self.key, -1, entry)
  else
    redis.call('RPUSH', self.key, entry)
    self.length = self.length + 1
  end
  self.entries[self.length] = { time, total }
end

-- The entries from there on are written anew, since setting each would walk the list once for each.
function Log:subtract(time, cost)
  local index = self:firstAbove(TIME, time - 1)
  local totalBefore = self:totalBefore(index)
  local tail = redis.call('LRANGE', self.key, index, -1)
  redis.call('LTRIM', self.key, 0, index - 1)
  self.length, self.entries = index - 1, {}
  for _, entry in ipairs(tail) do
    local entryTime, total = struct.unpack(ENTRY, entry)
    if total - cost > totalBefore then
      self.length = redis.call('RPUSH', self.key, struct.pack(ENTRY, entryTime, total - cost)) - 1
    end
  end
end

-- The last entry dropped stays behind as element 0, for the record to overwrite.
function Log:dropThrough(time)
  local first = self:firstAbove(TIME, time)
  if first == 1 then return end
  self.droppedTotal = self:totalBefore(first)
  redis.call('LTRIM', self.key, first - 1, -1)
  self.length = self.length - (first - 1)
  self.entries = {}
end

return Log
