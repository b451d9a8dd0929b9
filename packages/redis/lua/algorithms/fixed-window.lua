-- Counts cost until the window ends. The state's clock counts up to that end, which is its zero.
local fixedWindow = {}

local function windowLeft(terms, now)
  if terms.monthly then return require('algorithms/month')(now) end
  return terms.align and terms.window - now % terms.window or terms.window
end

function fixedWindow.begin(state, terms, now)
  state.time = -windowLeft(terms, now)
end

function fixedWindow.advance(state)
  if state.time >= 0 then state.used = 0 end
end

function fixedWindow.steppedBack(state, terms, now)
  if terms.align then state.time = math.min(state.time, -windowLeft(terms, now)) end
end

function fixedWindow.waitMs(state, terms, cost)
  return state.used + cost <= terms.limit and 0 or -state.time
end

function fixedWindow.charge(state, _, cost)
  state.used = state.used + cost
end

function fixedWindow.refund(state, _, cost)
  state.used = state.used - cost
end

function fixedWindow.remaining(state, terms)
  return terms.limit - state.used
end

function fixedWindow.lifeMs(state)
  return state.used > 0 and -state.time or 0
end

return fixedWindow
