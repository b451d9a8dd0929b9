-- What has been taken off a log's entries since their running totals were written, by the entry's time, in a hash
-- beside the log. It is a Fenwick tree that sums toward the future: node `n` holds the milliseconds from `n - 1` on, as
-- many as the lowest bit of `n`. So a node before the window is never needed again.
local Refunds = {}
Refunds.__index = Refunds

-- The lowest bit of `node`, which is `bit` or higher. Redis's own bit operations stop at 32 bits.
local function lowestBit(node, bit)
  while node % (bit * 2) == 0 do bit = bit * 2 end
  return bit
end

local function field(node)
  return string.format('%d', node)
end

-- False if an earlier life of the log left them. `latest` is the time of the newest entry that has a refund.
function Refunds.open(key, generation)
  local owner, latest = unpack(redis.call('HMGET', key, 'generation', 'latest'))
  return tonumber(owner) == generation and setmetatable({ key = key, latest = tonumber(latest), sums = {} }, Refunds)
end

-- Replaces whatever an earlier life of the log left in the key.
function Refunds.new(key, generation)
  redis.call('UNLINK', key)
  redis.call('HSET', key, 'generation', generation)
  return setmetatable({ key = key, latest = -1, sums = {} }, Refunds)
end

-- Returns how many of `nodes` were fetched and found missing.
function Refunds:fetch(nodes)
  local unknown, fields, missing = {}, {}, 0
  for _, node in ipairs(nodes) do
    if not self.sums[node] then unknown[#unknown + 1], fields[#fields + 1] = node, field(node) end
  end
  if #unknown == 0 then return 0 end
  for index, sum in ipairs(redis.call('HMGET', self.key, unpack(fields))) do
    self.sums[unknown[index]] = tonumber(sum) or 0
    if not sum then missing = missing + 1 end
  end
  return missing
end

-- After this, `after` asks Redis nothing.
function Refunds:fetchAll()
  local flat = redis.call('HGETALL', self.key)
  for index = 1, #flat, 2 do
    local node = tonumber(flat[index])
    if node then self.sums[node] = tonumber(flat[index + 1]) end
  end
  self.hasAll = true
end

-- The sum for the entries later than `time`. For a time before the window it may be too low.
function Refunds:after(time)
  local nodes, node, bit = {}, math.max(1, time + 2), 1
  while node <= self.latest + 1 do
    nodes[#nodes + 1] = node
    bit = lowestBit(node, bit)
    node = node + bit
  end
  if not self.hasAll then self:fetch(nodes) end
  local sum = 0
  for index = 1, #nodes do sum = sum + (self.sums[nodes[index]] or 0) end
  return sum
end

-- Entries up to the time `agedOut` have left the window.
function Refunds:add(time, cost, agedOut)
  local nodes, node, bit = {}, time + 1, 1
  while node > math.max(0, agedOut + 1) do
    nodes[#nodes + 1] = node
    bit = lowestBit(node, bit)
    node = node - bit
  end
  local created = self:fetch(nodes)
  self.latest = math.max(self.latest, time)
  local changes = { 'latest', field(self.latest) }
  for index, changed in ipairs(nodes) do
    self.sums[changed] = self.sums[changed] + cost
    changes[index * 2 + 1], changes[index * 2 + 2] = field(changed), self.sums[changed]
  end
  redis.call('HSET', self.key, unpack(changes))
  if created > 0 and agedOut >= 0 then self:sweep(created * 2, agedOut) end
end

-- A hash has no order. Looking at two random nodes for each new one keeps the useless ones to about half.
function Refunds:sweep(count, agedOut)
  local useless = {}
  for _, name in ipairs(redis.call('HRANDFIELD', self.key, count)) do
    if (tonumber(name) or math.huge) <= agedOut + 1 then useless[#useless + 1] = name end
  end
  if #useless > 0 then redis.call('HDEL', self.key, unpack(useless)) end
end

return Refunds
