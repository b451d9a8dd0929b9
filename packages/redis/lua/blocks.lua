-- A key's block, kept like a fixed window that is full. These leave the usage in hand as it is.

function saveBlock(position, leftMs)
  local blockGeneration = nextGeneration()
  local record = pack(RECORD, blockGeneration, now, -leftMs, 1, 1, 1)
  call('SET', KEYS[position], record, 'PX', expiry(leftMs))
  written[KEYS[position]] = record
end

-- What is left of the block in KEYS[position]. With `rebase`, a step back of the clock is stored.
function blockLeftMs(position, rebase)
  local record = written[KEYS[position]]
  if record == nil then record = fetched[position] end
  if not record then return 0 end
  if #record ~= RECORD_BYTES then error(FOREIGN) end
  local _, blockAt, blockTime = read(RECORD, record)
  if isNoTime(blockAt) then error(FOREIGN) end
  local leftMs = math.max(0, -blockTime - math.max(0, now - blockAt))
  if rebase and now < blockAt and leftMs > 0 then saveBlock(position, leftMs) end
  return leftMs
end

-- Never shortens a block. Returns what is left of it.
function block(position, milliseconds)
  -- This fails on a key of another type, which must not be overwritten.
  call('GET', KEYS[position])
  local leftMs = blockLeftMs(position, false)
  leftMs = math.max(leftMs, milliseconds)
  saveBlock(position, leftMs)
  return leftMs
end
