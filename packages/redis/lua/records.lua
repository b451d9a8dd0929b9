-- How a usage is stored: format version 1, which docs/redis-format.md describes. Later releases must read it.
local RECORD = '<I4ddddd'
local RECORD_BYTES = 44
local LONGEST_LIFE_MS = 2 ^ 53

local fetched, written = require('strings').fetched, require('strings').written

local function pack(usage)
  local rule, detail = usage.rule, usage.detail
  local record = struct.pack(RECORD, usage.generation, usage.at, usage.time, usage.used, rule.limit, rule.capacity)
  if rule.algorithm.container then detail = detail:summary() end
  return detail and record .. require('details').pack(detail) or record
end

return {
  -- False if KEYS[position] is known to hold no string.
  mayExist = function(position)
    return fetched[position] or written[KEYS[position]]
  end,

  -- Fills in `usage` from KEYS[position]. Returns false if there is nothing there.
  -- An algorithm with a `container` keeps its record inside that, so that both are one key with one expiry.
  read = function(usage, position, rule)
    local key, container = KEYS[position], rule.algorithm.container
    usage.key = key
    local record
    if container then
      record = container.readRecord(key)
    else
      -- MGET does not tell a missing key from one of another type, which must not be overwritten.
      record = not written[key] and fetched[position] or redis.call('GET', key)
    end
    if not record then return false end

    local limit, capacity
    usage.detail = #record ~= RECORD_BYTES and require('details').unpack(record, RECORD_BYTES)
    usage.generation, usage.at, usage.time, usage.used, limit, capacity = struct.unpack(RECORD, record)
    -- Text of the right length would unpack too, but not to a time.
    if usage.at % 1 ~= 0 or usage.at > LONGEST_LIFE_MS then error('the key holds no Spillway record') end
    if container then usage.detail = container.open(key, usage.detail, usage) end

    usage.rule = rule
    if limit ~= rule.limit or capacity ~= rule.capacity then
      usage.rule = setmetatable({ limit = limit, capacity = capacity }, { __index = rule })
    end
    return true
  end,

  -- Stores `usage` until it is as good as new, and for the call's `leastLifeMs` at least.
  write = function(call, usage)
    local key, rule, detail = usage.key, usage.rule, usage.detail
    local lifeMs = rule.algorithm.lifeMs(usage, rule)
    written[key] = true
    if lifeMs == 0 and rule.algorithm.container then return detail:delete() end
    if lifeMs == 0 then return redis.call('DEL', key) end
    if lifeMs < call.leastLifeMs then lifeMs = call.leastLifeMs end
    -- As text, because Redis is slow to format a number.
    lifeMs = string.format('%d', lifeMs < LONGEST_LIFE_MS and lifeMs or LONGEST_LIFE_MS)

    if rule.algorithm.container then
      detail:writeRecord(pack(usage), lifeMs)
    else
      redis.call('SET', key, pack(usage), 'PX', lifeMs)
    end
  end,

  -- Stores a container's record as it has aged, which does not change when it expires.
  rewrite = function(usage)
    usage.detail:writeRecord(pack(usage))
  end,

  -- UNLINK frees a large key in the background.
  delete = function(key)
    written[key] = true
    redis.call('UNLINK', key)
  end,
}
