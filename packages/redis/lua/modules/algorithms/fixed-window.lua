-- Redis's Lua has no calendar. The rule brings the ends of three periods in a row, and `now` is in one of them.
local function windowLeft(terms, now)
  local ends = terms.periodEnds
  if ends then return (now < ends[1] and ends[1] or now < ends[2] and ends[2] or ends[3]) - now end
  return terms.align and terms.window - now % terms.window or terms.window
end

return {
  begin = function(state, terms, now)
    state.time = -windowLeft(terms, now)
  end,

  advance = function(state)
    if state.time >= 0 then state.used, state.detail = 0, false end
  end,

  steppedBack = function(state, terms, now, stepMs)
    if terms.periodEnds and stepMs >= terms.window then
      state.time = math.min(state.time, -windowLeft(terms, now))
    elseif terms.align then
      state.time = state.time - stepMs % terms.window
    end
  end,

  waitMs = function(state, terms, cost)
    return cost <= terms.limit - state.used + (state.detail or 0) and 0 or -state.time
  end,

  charge = function(state, _, cost)
    state.used = state.used + cost
  end,

  refund = function(state, _, cost)
    state.used = state.used - cost
  end,

  chargeLate = function(state, terms, charges)
    for _, late in ipairs(charges) do
      if not (terms.align and -state.time > late.lifeMs + terms.window / 2) then
        local openedLater = not terms.align and state.time + terms.window < late.agoMs
        if openedLater and not state.detail then state.time = math.max(state.time, -late.lifeMs) end
        state.used = state.used + late.units
      end
    end
  end,

  grant = function(state, units)
    local total = math.min((state.detail or 0) + units, 2 ^ 53 - 1)
    state.detail = total > 0 and total
  end,

  lifeMs = function(state)
    return (state.used > 0 or state.detail) and -state.time or 0
  end,
}
