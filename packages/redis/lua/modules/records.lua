-- How a usage is stored: format version 1, which docs/formats.md describes. Later releases must read it.
local RECORD = '<I4ddddd'
local RECORD_BYTES = 44
local LONGEST_LIFE_MS = 2 ^ 53
-- Under a test clock, real time says nothing about when a key has expired.
local TEST_LIFE_MS = 60000

local batch = require('batch')
local KEYS, call, fetched, written = KEYS, redis.call, batch.fetched, batch.written

-- The string in KEYS[position], or false.
local function find(position)
  local record = written[KEYS[position]]
  if record == nil then return fetched[position] end
  return record
end

-- As text, because Redis is slow to format a number.
local function expiry(lifeMs)
  local leastLifeMs = batch.hasTestClock and TEST_LIFE_MS or 1
  if lifeMs < leastLifeMs then lifeMs = leastLifeMs elseif lifeMs > LONGEST_LIFE_MS then lifeMs = LONGEST_LIFE_MS end
  return string.format('%d', lifeMs)
end

-- Fills in `usage` from KEYS[position], as it was saved. Returns false if there is no record.
-- An algorithm with a `container` keeps its record inside that, so that both are one key with one expiry.
-- A key of another type must fail a call before it has written anything. If `isOnlyKey`, the write itself finds that out.
local function load(usage, position, rule, isOnlyKey)
  local key, container = KEYS[position], rule.algorithm.container
  local record
  if container then
    record = container.readRecord(key)
  else
    record = find(position) or not isOnlyKey and call('GET', key)
  end
  usage.key = key
  if not record then return false end

  local detail = #record ~= RECORD_BYTES and require('details').unpack(record, RECORD_BYTES)
  local generation, at, time, used, limit, capacity = struct.unpack(RECORD, record)
  -- Text of the right length would unpack too, but not to a time.
  if at % 1 ~= 0 or at > LONGEST_LIFE_MS then error('the key holds no Spillway record') end
  if limit ~= rule.limit or capacity ~= rule.capacity then
    rule = setmetatable({ limit = limit, capacity = capacity }, { __index = rule })
  end
  usage.rule, usage.generation, usage.at, usage.time, usage.used = rule, generation, at, time, used
  usage.detail = container and container.open(key, detail, generation, time, used) or detail
  return true
end

-- Stores the usage until it is as good as new.
local function save(usage)
  local key, rule, detail = usage.key, usage.rule, usage.detail
  local algorithm = rule.algorithm
  local lifeMs = algorithm.lifeMs(usage, rule)
  local record = struct.pack(RECORD, usage.generation, usage.at, usage.time, usage.used, rule.limit, rule.capacity)
  if lifeMs == 0 then
    if algorithm.container then detail:delete() else call('DEL', key) end
    written[key] = false
  elseif algorithm.container then
    detail:writeRecord(record .. require('details').pack(detail:summary()), expiry(lifeMs))
  else
    -- A grant has a key of its own.
    if detail and not rule.grantKey then record = record .. require('details').pack(detail) end
    -- With GET it fails on a key of another type, and Lua is spared the table that stands for "OK".
    call('SET', key, record, 'PX', expiry(lifeMs), 'GET')
    written[key] = record
  end
end

return { find = find, expiry = expiry, load = load, save = save }
