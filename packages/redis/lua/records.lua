-- How a usage is stored: format version 1, which docs/redis-format.md describes. Later releases must read it.
local RECORD = '<I4ddddd'
local RECORD_BYTES = 44
local LONGEST_LIFE_MS = 2 ^ 53
-- `unpack` fails at about 8,000 values.
local MOST_AT_ONCE = 4000

-- The batch's keys as it found them, by position in KEYS: false for one that is missing or not a string.
local fetched = redis.call('MGET', unpack(KEYS, 1, #KEYS < MOST_AT_ONCE and #KEYS or MOST_AT_ONCE))
for before = MOST_AT_ONCE, #KEYS - 1, MOST_AT_ONCE do
  local more = redis.call('MGET', unpack(KEYS, before + 1, math.min(#KEYS, before + MOST_AT_ONCE)))
  for index, record in ipairs(more) do fetched[before + index] = record end
end
-- What the batch has stored in them since, by name: false for one that it has deleted.
local written = {}

-- Copies the record in KEYS[position] into `usage`. Returns false if there is none.
-- An algorithm with a `container` keeps its record inside that, so that both are one key with one expiry.
local function loadRecord(usage, rule, position)
  local key, container = KEYS[position], rule.algorithm.container
  local record = written[key]
  usage.key = key
  if container then
    record = container.readRecord(key)
  elseif record == nil then
    -- MGET does not tell a missing key from one of another type, which must not be overwritten.
    record = fetched[position] or redis.call('GET', key)
  end
  if not record then return false end

  local detail = #record ~= RECORD_BYTES and require('details').unpack(record, RECORD_BYTES)
  local generation, at, time, used, limit, capacity = struct.unpack(RECORD, record)
  -- Text of the right length would unpack too, but not to a time.
  if at % 1 ~= 0 or at > LONGEST_LIFE_MS then error('the key holds no Spillway record') end
  usage.generation, usage.at, usage.time, usage.used = generation, at, time, used
  usage.detail = container and container.open(key, detail, usage) or detail
  local sameTerms = limit == rule.limit and capacity == rule.capacity
  usage.rule = sameTerms and rule or setmetatable({ limit = limit, capacity = capacity }, { __index = rule })
  return true
end

-- Stores `usage` until it is as good as new, and for `leastLifeMs` at least. Without that, a container's record is
-- stored as it has aged, which does not change when it expires.
local function saveRecord(usage, leastLifeMs)
  local key, rule, detail = usage.key, usage.rule, usage.detail
  local container = rule.algorithm.container
  local lifeMs = leastLifeMs and rule.algorithm.lifeMs(usage, rule)
  if lifeMs == 0 then
    if container then detail:delete() else redis.call('DEL', key) end
    written[key] = false
    return
  elseif lifeMs then
    if lifeMs < leastLifeMs then lifeMs = leastLifeMs end
    -- As text, because Redis is slow to format a number.
    lifeMs = string.format('%d', lifeMs < LONGEST_LIFE_MS and lifeMs or LONGEST_LIFE_MS)
  end

  local record = struct.pack(RECORD, usage.generation, usage.at, usage.time, usage.used, rule.limit, rule.capacity)
  if container then return detail:writeRecord(record .. require('details').pack(detail:summary()), lifeMs) end
  if detail then record = record .. require('details').pack(detail) end
  redis.call('SET', key, record, 'PX', lifeMs)
  written[key] = record
end
