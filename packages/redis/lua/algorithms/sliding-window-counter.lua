-- Estimates a sliding window from two aligned ones: `used` counts the current window and `detail` the previous.
local function windowLeft(state, terms)
  return terms.window - state.time % terms.window
end

local function windowsSince(state, window, time)
  return math.floor(state.time / window) - math.floor(time / window)
end

return {
  begin = function(state, terms, now)
    state.time = now % terms.window
    state.detail = 0
  end,

  advance = function(state, terms, elapsed)
    local passed = windowsSince(state, terms.window, state.time - elapsed)
    if passed == 0 then return end
    state.detail = passed == 1 and state.used or 0
    state.used = 0
  end,

  waitMs = function(state, terms, cost)
    local limit, window = terms.limit, terms.window
    local left = windowLeft(state, terms)
    local room = limit - state.used - cost
    if room < 0 then return left + window - math.floor((limit - cost) * window / state.used) end
    return state.detail * left <= room * window and 0 or left - math.floor(room * window / state.detail)
  end,

  charge = function(state, _, cost)
    state.used = state.used + cost
  end,

  refund = function(state, terms, cost, receipt)
    local passed = windowsSince(state, terms.window, receipt.time)
    if passed == 0 then
      state.used = state.used - cost
    elseif passed == 1 then
      state.detail = state.detail - cost
    end
  end,

  remaining = function(state, terms)
    return terms.limit - state.used - math.ceil(state.detail * windowLeft(state, terms) / terms.window)
  end,

  lifeMs = function(state, terms)
    if state.used > 0 then return windowLeft(state, terms) + terms.window end
    return state.detail > 0 and windowLeft(state, terms) or 0
  end,
}
