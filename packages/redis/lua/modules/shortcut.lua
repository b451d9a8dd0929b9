-- The commonest `consume`, in one function: a key's usages are plain records under these very rules. It does and answers
-- what consume.lua would, in half the time, and repeats three algorithms' arithmetic for that. For anything more, such as
-- a block, a grant or a change of plan, it stores nothing and returns false.
--
-- `terms` has, from `first` to `last`, the kind of each of the call's keys and its numbers: see src/shortcut.ts.
return function(terms, first, last, fetched, written, keysBefore, microseconds, testTime, reply, size)
  local BUCKET, COUNTER, WINDOW, CALENDAR_WINDOW, BLOCK, EARNED_BLOCK = 1, 2, 3, 5, 7, 8
  local RECORD, RECORD_BYTES, LARGEST_EXACT, TEST_LIFE_MS = '<I4ddddd', 44, 2 ^ 52, 60000

  local now, leastLifeMs = (microseconds - microseconds % 1000) / 1000, 1
  if testTime >= 0 then now, leastLifeMs = testTime, TEST_LIFE_MS end
  local position, admits, mayEarnBlock = keysBefore, true, false
  -- The latest usage's write. Any earlier ones wait in a list.
  local key, record, lifeMs, earlier
  while first <= last do
    local kind = terms[first]
    position = position + 1
    local stored = written[KEYS[position]]
    if stored == nil then stored = fetched[position] end

    -- The later kinds hold no usage: a grant or a block, which must be missing.
    if kind > CALENDAR_WINDOW then
      if stored then return false end
      if kind >= BLOCK then reply[size + 1], size = 0, size + 1 end
      mayEarnBlock, first = mayEarnBlock or kind == EARNED_BLOCK, first + 1
    else
      local limit, capacity, added = terms[first + 1], terms[first + 2], terms[first + 3]
      -- A bucket has the first of these, and the others the second.
      local highestLevel, window = terms[first + 4], terms[first + 4]
      local format, generation, time, used, previous = kind == COUNTER and RECORD .. 'd' or RECORD, 0, 0, 0, 0
      if stored then
        if #stored ~= (kind == COUNTER and RECORD_BYTES + 8 or RECORD_BYTES) then return false end
        local at, storedLimit, storedCapacity, detail
        generation, at, time, used, storedLimit, storedCapacity, detail = struct.unpack(format, stored)
        if now < at or storedLimit ~= limit or storedCapacity ~= capacity then return false end
        time = time + (now - at)
        if kind == BUCKET then
          used = used - (now - at) * limit
        elseif kind == COUNTER then
          local passed = math.floor(time / window) - math.floor((time - (now - at)) / window)
          previous, used = passed == 0 and detail or passed == 1 and used or 0, passed == 0 and used or 0
        elseif time >= 0 then
          used = 0
        end
      elseif key and redis.pcall('GET', KEYS[position]) then
        -- It is of another type. The first key's own write finds that out.
        return false
      end
      if used <= 0 and previous == 0 then
        if kind == CALENDAR_WINDOW then return false end
        generation, used = (microseconds + position) % 2 ^ 31, 0
        time = kind == BUCKET and 0 or kind == COUNTER and now % window or (kind == WINDOW and 0 or now % window) - window
      end
      if used + added + previous >= LARGEST_EXACT or time >= LARGEST_EXACT or -time >= LARGEST_EXACT then return false end
      reply[size + 1] = kind == COUNTER and { generation, time, used, 0, 0, previous } or generation
      reply[size + 2], reply[size + 3], size = time, used, size + 3

      if key then
        earlier = earlier or {}
        earlier[#earlier + 1], earlier[#earlier + 2], earlier[#earlier + 3] = key, record, lifeMs
      end
      used = used + added
      if kind == BUCKET then
        admits, lifeMs = admits and used <= highestLevel, math.ceil(used / limit)
      elseif kind == COUNTER then
        local left = window - time % window
        admits, lifeMs = admits and used <= limit and previous * left <= (limit - used) * window, left + window
      else
        admits, lifeMs = admits and used <= limit, -time
      end
      key, record = KEYS[position], struct.pack(format, generation, now, time, used, limit, capacity, previous)
      lifeMs, first = string.format('%d', lifeMs > leastLifeMs and lifeMs or leastLifeMs), first + 5
    end
  end
  if not admits then return not mayEarnBlock and size end

  -- Only the first write can be refused, and the general procedure then reports why.
  for index = 1, earlier and #earlier or 0, 3 do
    if type(redis.pcall('SET', earlier[index], earlier[index + 1], 'PX', earlier[index + 2], 'GET')) == 'table' then return false end
    written[earlier[index]] = earlier[index + 1]
  end
  if type(redis.pcall('SET', key, record, 'PX', lifeMs, 'GET')) == 'table' then return false end
  written[key] = record
  return size
end
