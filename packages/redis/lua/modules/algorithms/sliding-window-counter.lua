local function windowLeft(state, terms)
  return terms.window - state.time % terms.window
end

local function windowsSince(state, window, time)
  return math.floor(state.time / window) - math.floor(time / window)
end

-- Adds to the count of the window that holds `time`, if that still counts.
local function add(state, window, time, units)
  local passed = windowsSince(state, window, time)
  if passed == 0 then state.used = state.used + units elseif passed == 1 then state.detail = state.detail + units end
end

return {
  begin = function(state, terms, now)
    state.time, state.detail = now % terms.window, 0
  end,

  advance = function(state, terms, elapsed)
    local passed = windowsSince(state, terms.window, state.time - elapsed)
    if passed > 0 then state.detail, state.used = passed == 1 and state.used or 0, 0 end
  end,

  waitMs = function(state, terms, cost)
    local limit, window, left = terms.limit, terms.window, windowLeft(state, terms)
    local room = limit - state.used - cost
    if room < 0 then return left + window - math.floor((limit - cost) * window / state.used) end
    return state.detail * left <= room * window and 0 or left - math.floor(room * window / state.detail)
  end,

  charge = function(state, _, cost)
    state.used = state.used + cost
  end,

  refund = function(state, terms, cost, receipt)
    add(state, terms.window, receipt.time, -cost)
  end,

  chargeLate = function(state, terms, charges)
    for _, late in ipairs(charges) do add(state, terms.window, state.time - late.agoMs, late.units) end
  end,

  lifeMs = function(state, terms)
    if state.used > 0 then return windowLeft(state, terms) + terms.window end
    return state.detail > 0 and windowLeft(state, terms) or 0
  end,
}
