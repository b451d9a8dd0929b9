-- The twin of the core's algorithms/gaps.ts: pairs of a start and a length in milliseconds, the latest first.
local MOST_GAPS = 16
local gaps = {}

function gaps.after(list, goneAt)
  local sum = 0
  for index = 1, #list, 2 do
    if list[index] < goneAt then break end
    sum = sum + list[index + 1]
  end
  return sum
end

local function joinNearest(list)
  local function distance(index)
    return list[index] - list[index + 2] - list[index + 3]
  end
  local nearest = 1
  for index = 3, #list - 2, 2 do
    if distance(index) < distance(nearest) then nearest = index end
  end
  list[nearest + 3] = list[nearest + 3] + list[nearest + 1]
  table.remove(list, nearest)
  table.remove(list, nearest)
end

function gaps.with(list, start, length, time)
  local place = 1
  while place < #list and list[place] > start do place = place + 2 end
  local all = { unpack(list) }
  table.insert(all, place, length)
  table.insert(all, place, start)
  local count, drainedTo = 0, time
  while count < #all do
    drainedTo = drainedTo - all[count + 2]
    if all[count + 1] <= drainedTo then break end
    count = count + 2
  end
  all = { unpack(all, 1, count) }
  if count > MOST_GAPS * 2 then joinNearest(all) end
  return all
end

return gaps
