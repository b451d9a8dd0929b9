-- Turns a call's usages into its reply, which replies.ts reads back.
local LARGEST_EXACT = 2 ^ 52

return function(usages, blockedMs, steadyMs)
  local reply = { steadyMs, blockedMs, 0, 0, 0, 0, 0, 0, 0, 0 }
  local size = 2
  for index = 1, #usages do
    local usage = usages[index]
    reply[size + 1], reply[size + 2], reply[size + 3] = usage.waitMs, usage.delayMs, usage.remaining
    reply[size + 4], reply[size + 5] = usage.resetMs, usage.refillMs
    reply[size + 6], reply[size + 7], reply[size + 8] = usage.generation, usage.time, usage.used
    size = size + 8
  end
  -- Redis and its clients damage large integers, so those go as text.
  for index = 2, size do
    local number = reply[index]
    if number >= LARGEST_EXACT then reply[index] = number == math.huge and 'Infinity' or string.format('%.17g', number) end
  end
  return reply
end
