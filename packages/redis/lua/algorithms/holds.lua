-- The holds on one key, in a sorted set. Each is its id and cost, scored by when it lapses. The usage's record is the
-- member with the lowest score.
local Holds = {}
Holds.__index = Holds

local RECORD_SCORE = '-inf'
local AFTER_RECORD = '(-inf'

local function costOf(member)
  return tonumber(string.match(member, '%d+$'))
end

-- No holds, which replace whatever the key has when one is added.
function Holds.new(key)
  return setmetatable({ key = key, total = 0, latest = 0, isNew = true }, Holds)
end

function Holds.readRecord(key)
  return redis.call('ZRANGE', key, 0, 0)[1]
end

function Holds.open(key, summary)
  return setmetatable({ key = key, total = summary[1], latest = summary[2] }, Holds)
end

function Holds:summary()
  return { self.total, self.latest }
end

function Holds:writeRecord(record, lifeMs)
  redis.call('ZREMRANGEBYSCORE', self.key, RECORD_SCORE, RECORD_SCORE)
  redis.call('ZADD', self.key, RECORD_SCORE, record)
  redis.call('PEXPIRE', self.key, lifeMs)
end

function Holds:costAfter(time)
  if time >= self.latest then return 0 end
  local total = self.total
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', self.key, AFTER_RECORD, time)) do total = total - costOf(member) end
  return total
end

function Holds:has(member)
  return redis.call('ZSCORE', self.key, member) ~= false
end

function Holds:add(member, cost, lapsesAt)
  if self.isNew and redis.call('EXISTS', self.key) == 1 then redis.call('DEL', self.key) end
  self.isNew = false
  redis.call('ZADD', self.key, lapsesAt, member)
  self.total = self.total + cost
  self.latest = math.max(self.latest, lapsesAt)
end

function Holds:extend(member, lapsesAt)
  if not self:has(member) then return false end
  redis.call('ZADD', self.key, lapsesAt, member)
  self.latest = math.max(self.latest, lapsesAt)
  return true
end

function Holds:remove(member)
  self.total = self.total - costOf(member) * redis.call('ZREM', self.key, member)
end

function Holds:dropThrough(time)
  local total = self:costAfter(time)
  if total < self.total then redis.call('ZREMRANGEBYSCORE', self.key, AFTER_RECORD, time) end
  self.total = total
end

return Holds
