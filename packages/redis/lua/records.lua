-- How a usage is stored: format version 1, which docs/redis-format.md describes. Later releases must read it.
local RECORD = '<I4ddddd'
local RECORD_BYTES = 44
local LONGEST_LIFE_MS = 2 ^ 53
local FOREIGN = 'the key holds no Spillway record'
-- `unpack` fails at about 8,000 values.
local MOST_AT_ONCE = 4000

-- The batch's keys as it finds them, by position in KEYS: false for one that is missing or not a string.
function fetchKeys()
  local count = #KEYS
  local strings = redis.call('MGET', unpack(KEYS, 1, count < MOST_AT_ONCE and count or MOST_AT_ONCE))
  for before = MOST_AT_ONCE, count - 1, MOST_AT_ONCE do
    local more = redis.call('MGET', unpack(KEYS, before + 1, math.min(count, before + MOST_AT_ONCE)))
    for index, record in ipairs(more) do strings[before + index] = record end
  end
  return strings
end

-- Text of the right length would unpack too, but not to a time.
function isNoTime(milliseconds)
  return milliseconds % 1 ~= 0 or milliseconds > LONGEST_LIFE_MS
end

-- As text, because Redis is slow to format a number.
function expiry(lifeMs)
  return string.format('%d', lifeMs < leastLifeMs and leastLifeMs or lifeMs < LONGEST_LIFE_MS and lifeMs or LONGEST_LIFE_MS)
end

-- Puts the record in KEYS[position] in hand. Returns false if there is none.
-- An algorithm with a `container` keeps its record inside that, so that both are one key with one expiry.
function loadRecord(position)
  key = KEYS[position]
  local record = written[key]
  if container then
    record = container.readRecord(key)
  elseif record == nil then
    record = fetched[position]
    -- MGET does not tell a missing key from one of another type, which must not be overwritten. A call that charges
    -- nothing else can find that out when it writes.
    if not record and (usageCount > 1 or operation ~= 'consume') then record = call('GET', key) end
  end
  if not record then return false end

  detail = #record ~= RECORD_BYTES and require('details').unpack(record, RECORD_BYTES)
  generation, at, time, used, limit, capacity = read(RECORD, record)
  if isNoTime(at) then error(FOREIGN) end
  if container then detail = container.open(key, detail, generation, time, used) end
  return true
end

function packedRecord(rest)
  return pack(RECORD, generation, at, time, used, limit, capacity) .. require('details').pack(rest)
end

-- With GET it fails on a key of another type, and Lua is spared the table that stands for "OK".
function store(key, record, milliseconds)
  call('SET', key, record, 'PX', milliseconds, 'GET')
  written[key] = record
end

-- Stores the usage in hand until it is as good as new.
function saveRecord()
  local lifeMs = algorithm.lifeMs()
  if container then
    if lifeMs == 0 then detail:delete() else detail:writeRecord(packedRecord(detail:summary()), expiry(lifeMs)) end
    written[key] = false
  elseif lifeMs == 0 then
    call('DEL', key)
    written[key] = false
  else
    local record = detail and not grantOffset and packedRecord(detail) or pack(RECORD, generation, at, time, used, limit, capacity)
    store(key, record, expiry(lifeMs))
  end
  if grantOffset and detail == 0 then dropEndedGrant() end
end
