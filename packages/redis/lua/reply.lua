-- Turns usages into a call's reply, which replies.ts reads back.
local LARGEST_EXACT = 2 ^ 52

-- Redis and its clients damage large integers, so those go as text.
local function exact(number)
  if number < LARGEST_EXACT then return number end
  return number == math.huge and 'Infinity' or string.format('%.17g', number)
end

return function(usages, blockedMs, steadyMs)
  local reply = { steadyMs, exact(blockedMs), 0, 0, 0, 0, 0, 0, 0 }
  local size = 2
  for index = 1, #usages do
    local usage = usages[index]
    reply[size + 1] = exact(usage.waitMs)
    reply[size + 2] = exact(usage.delayMs)
    reply[size + 3] = exact(usage.remaining)
    reply[size + 4] = exact(usage.resetMs)
    reply[size + 5] = usage.generation
    reply[size + 6] = exact(usage.time)
    reply[size + 7] = exact(usage.used)
    size = size + 7
  end
  return reply
end
