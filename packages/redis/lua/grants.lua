-- A fixed window's grant. In hand it is the usage's `detail`, as in the core's algorithms/granted-window.ts, but it is
-- stored in a key of its own, which earlier releases ignore. A `detail` of 0 means that the key has outlived its window.

-- Adds `record`, a grant, to the usage that has just been loaded. `found` says whether that has a record.
function loadGrant(record, found)
  if #record ~= RECORD_BYTES then error(FOREIGN) end
  local grantGeneration, grantAt, grantTime, units = read(RECORD, record)
  if isNoTime(grantAt) then error(FOREIGN) end
  if found and generation == grantGeneration then
    detail = units
  else
    -- An earlier release has dropped or replaced the window's record, so the grant goes by its own clock.
    grantTime = grantTime + math.max(0, now - grantAt)
    if not found then
      generation = nextGeneration()
      at, time, used, limit, capacity = now, grantTime, 0, ruleLimit, ruleCapacity
    end
    detail = grantTime < 0 and units or 0
  end
end

-- Otherwise a clock that steps back would bring the grant into the next window.
function dropEndedGrant()
  call('DEL', key .. ':grant')
  written[key .. ':grant'] = false
end

-- The keys are the window, its grant, and a marker. The numbers are a deadline and the units.
function grant()
  local inTime, isFirst = once()
  if isFirst then
    readRule(1)
    local grantKey = KEYS[keysDone + 2]
    -- This fails on a key of another type, which must not be overwritten.
    call('GET', grantKey)
    loadUsage(keysDone + 1)
    detail = math.min((detail or 0) + argument(2), 2 ^ 53 - 1)
    saveRecord()
    written[grantKey] = pack(RECORD, generation, at, time, detail, limit, capacity)
    call('SET', grantKey, written[grantKey], 'PX', expiry(-time))
  end
  return inTime
end
