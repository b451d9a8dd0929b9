-- What a record holds after its fixed fields: a number, or a list of numbers.
local details = {}

function details.pack(detail)
  if type(detail) == 'number' then return struct.pack('<d', detail) end
  return struct.pack('<' .. string.rep('d', #detail), unpack(detail))
end

function details.unpack(record, offset)
  local count = (#record - offset) / 8
  if count == 1 then return (struct.unpack('<d', record, offset + 1)) end
  if count < 0 or count % 1 ~= 0 then error('the key holds no Spillway record') end
  local numbers = { struct.unpack('<' .. string.rep('d', count), record, offset + 1) }
  -- The last result is the position after the numbers.
  table.remove(numbers)
  return numbers
end

return details
