-- Counts cost until the window ends. The state's clock counts up to that end, which is its zero.
local function windowLeft(terms, now)
  if terms.monthly then return require('algorithms/month')(now) end
  return terms.align and terms.window - now % terms.window or terms.window
end

return {
  begin = function(state, terms, now)
    state.time = -windowLeft(terms, now)
  end,

  advance = function(state)
    if state.time >= 0 then state.used = 0 end
  end,

  steppedBack = function(state, terms, now)
    if terms.align then state.time = math.min(state.time, -windowLeft(terms, now)) end
  end,

  waitMs = function(state, terms, cost)
    return state.used + cost <= terms.limit and 0 or -state.time
  end,

  charge = function(state, _, cost)
    state.used = state.used + cost
  end,

  refund = function(state, _, cost)
    state.used = state.used - cost
  end,

  remaining = function(state, terms)
    return terms.limit - state.used
  end,

  lifeMs = function(state)
    return state.used > 0 and -state.time or 0
  end,
}
