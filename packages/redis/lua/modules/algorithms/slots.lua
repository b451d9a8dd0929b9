-- The slots on one key, in a sorted set. Each is its id and cost, scored by when it lapses. The usage's record is the
-- member with the lowest score.
local Slots = {}
Slots.__index = Slots

local RECORD_SCORE = '-inf'
local AFTER_RECORD = '(-inf'
-- A call removes at most this many lapsed slots. It adds one at most, so they cannot pile up.
local SWEEP = 32

local function costOf(member)
  return tonumber(string.match(member, '%d+$'))
end

local function costOfAll(members)
  local total = 0
  for index = 1, #members do total = total + costOf(members[index]) end
  return total
end

local function after(time)
  return string.format('(%d', time)
end

-- No slots, which replace whatever the key has when one is added.
function Slots.new(key)
  return setmetatable({ key = key, total = 0, latest = 0, isNew = true }, Slots)
end

function Slots.readRecord(key)
  return redis.call('ZRANGE', key, 0, 0)[1]
end

function Slots.open(key, summary, _, time, used)
  local slots = { key = key, total = summary[1], latest = summary[2], storedTime = time, storedCost = used }
  return setmetatable(slots, Slots)
end

function Slots:summary()
  return { self.total, self.latest }
end

function Slots:writeRecord(record, lifeMs)
  redis.call('ZREMRANGEBYSCORE', self.key, RECORD_SCORE, RECORD_SCORE)
  redis.call('ZADD', self.key, RECORD_SCORE, record)
  redis.call('PEXPIRE', self.key, lifeMs)
end

function Slots:delete()
  redis.call('UNLINK', self.key)
end

function Slots:firstLapsed(time)
  return redis.call('ZRANGEBYSCORE', self.key, AFTER_RECORD, time, 'LIMIT', '0', SWEEP)
end

function Slots:costAfter(time)
  if time >= self.latest then return 0 end
  local lapsed = self:firstLapsed(time)
  self.hasLapsed = #lapsed > 0
  if #lapsed < SWEEP then return self.total - costOfAll(lapsed) end

  -- Redis counts a range without visiting it, which is enough if every slot costs 1.
  local live = redis.call('ZCOUNT', self.key, after(time), '+inf')
  if self.total == redis.call('ZCARD', self.key) - 1 then return live end

  -- Otherwise add up the live slots, or those that have lapsed since the record was written: whichever are fewer.
  local newlyLapsed = redis.call('ZCOUNT', self.key, after(self.storedTime), time)
  self.countedMany = math.min(live, newlyLapsed) > SWEEP
  if live <= math.max(newlyLapsed, SWEEP) then
    return costOfAll(redis.call('ZRANGEBYSCORE', self.key, after(time), '+inf'))
  end
  return self.storedCost - costOfAll(redis.call('ZRANGEBYSCORE', self.key, after(self.storedTime), time))
end

function Slots:has(member)
  return redis.call('ZSCORE', self.key, member) ~= false
end

function Slots:add(member, cost, lapsesAt)
  if self.isNew and redis.call('EXISTS', self.key) == 1 then self:delete() end
  self.isNew = false
  redis.call('ZADD', self.key, lapsesAt, member)
  self.total = self.total + cost
  self.latest = math.max(self.latest, lapsesAt)
end

function Slots:isLive(member, time)
  return (tonumber(redis.call('ZSCORE', self.key, member)) or time) > time
end

function Slots:extend(member, time, lapsesAt)
  if not self:isLive(member, time) then return false end
  redis.call('ZADD', self.key, lapsesAt, member)
  self.latest = math.max(self.latest, lapsesAt)
  return true
end

-- Returns the cost that it still held at `time`.
function Slots:remove(member, time)
  local held = self:isLive(member, time) and costOf(member) or 0
  self.total = self.total - costOf(member) * redis.call('ZREM', self.key, member)
  return held
end

-- Removes some of the slots that have lapsed by `time`.
function Slots:sweep(time)
  if not self.hasLapsed then return end
  local lapsed = self:firstLapsed(time)
  if #lapsed > 0 then redis.call('ZREM', self.key, unpack(lapsed)) end
  self.total = self.total - costOfAll(lapsed)
end

return Slots
