-- How a usage is stored: format version 1, which docs/redis-format.md describes. Later releases must read it.
local records = {}

local RECORD = '<I4ddddd'
local RECORD_BYTES = 44
local LONGEST_LIFE_MS = 2 ^ 53
local FOREIGN = 'the key holds no Spillway record'

-- After its fixed fields a record holds the detail: nothing, a number, or a list of numbers.
local function packDetail(detail)
  if not detail then return '' end
  if type(detail) == 'number' then return struct.pack('<d', detail) end
  return struct.pack('<' .. string.rep('d', #detail), unpack(detail))
end

local function unpackDetail(record)
  local count = (#record - RECORD_BYTES) / 8
  if count == 0 then return false end
  if count < 0 or count % 1 ~= 0 then error(FOREIGN) end
  local numbers = { struct.unpack('<' .. string.rep('d', count), record, RECORD_BYTES + 1) }
  -- The last result is the position after the numbers.
  table.remove(numbers)
  return count == 1 and numbers[1] or numbers
end

-- Fills in `usage` from its key. Returns false if there is nothing there.
-- An algorithm with a `container` keeps its record inside that, so that both are one key with one expiry.
function records.read(usage, rule)
  local container = rule.algorithm.container
  local record
  if container then record = container.readRecord(usage.key) else record = redis.call('GET', usage.key) end
  if not record then return false end

  local limit, capacity
  usage.detail = unpackDetail(record)
  usage.generation, usage.at, usage.time, usage.used, limit, capacity = struct.unpack(RECORD, record)
  -- Text of the right length would unpack too, but not to a time.
  if usage.at % 1 ~= 0 or usage.at > LONGEST_LIFE_MS then error(FOREIGN) end
  if container then usage.detail = container.open(usage.key, usage.detail) end

  usage.rule = rule
  if limit ~= rule.limit or capacity ~= rule.capacity then
    usage.rule = setmetatable({ limit = limit, capacity = capacity }, { __index = rule })
  end
  return true
end

-- Stores `usage` until it is as good as new, and for `leastLifeMs` at least.
function records.write(usage, leastLifeMs)
  local rule = usage.rule
  local lifeMs = rule.algorithm.lifeMs(usage, rule)
  if lifeMs == 0 then return redis.call('DEL', usage.key) end
  -- As text, because Redis is slow to format a number.
  lifeMs = string.format('%d', math.min(math.max(lifeMs, leastLifeMs), LONGEST_LIFE_MS))

  local record = struct.pack(RECORD, usage.generation, usage.at, usage.time, usage.used, rule.limit, rule.capacity)
  if rule.algorithm.container then
    usage.detail:writeRecord(record .. packDetail(usage.detail:summary()), lifeMs)
  else
    redis.call('SET', usage.key, record .. packDetail(usage.detail), 'PX', lifeMs)
  end
end

return records
