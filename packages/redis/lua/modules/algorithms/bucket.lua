-- What the token bucket and the leaky bucket share. Each file here is the twin of the core's algorithms/ file of its
-- name, which has the explanations. A twin has only what deciding and storing need.
local function drainMs(parts, limit)
  return parts > 0 and math.ceil(parts / limit) or 0
end

local function fitMs(state, terms, cost)
  return drainMs(state.used - (terms.capacity - cost) * terms.window, terms.limit)
end

local function overflow(parts, limit, gaps, time)
  if parts > 0 then return { parts, limit, unpack(gaps) } end
  return #gaps > 0 and gaps[1] + gaps[2] > time and { 0, 0, unpack(gaps) }
end

return {
  drainMs = drainMs,
  fitMs = fitMs,
  overflow = overflow,

  advance = function(state, terms, elapsed)
    local drained, detail = elapsed * terms.limit, state.detail
    if drained > state.used then drained = state.used end
    state.used = state.used - drained
    if not detail then return end
    local parts = detail[1] + drained - elapsed * math.max(terms.limit, detail[2])
    state.detail = overflow(parts, detail[2], { unpack(detail, 3) }, state.time)
  end,

  carryOver = function(state, from, to)
    if state.detail and to.limit > from.limit then state.detail = overflow(state.detail[1], state.detail[2], {}, state.time) end
    if to.capacity == from.capacity then return to.limit ~= from.limit end
    local detail = state.detail or { 0, 0 }
    local debt = to.limit > 0 and math.max(0, state.used - from.capacity * to.window) or 0
    local total = state.used + detail[1]
    state.used = math.min(total, to.capacity * to.window + debt)
    state.detail = overflow(total - state.used, math.max(detail[2], from.limit), { unpack(detail, 3) }, state.time)
    return true
  end,

  charge = function(state, terms, cost)
    state.used = state.used + cost * terms.window
  end,

  chargeLate = function(state, terms, charges)
    local undrained = 0
    for _, late in ipairs(charges) do undrained = math.min(undrained + late.units * terms.window, late.lifeMs * terms.limit) end
    state.used = math.max(state.used, math.min(state.used + undrained, terms.capacity * terms.window))
  end,

  lifeMs = function(state, terms)
    local lifeMs, detail = drainMs(state.used, terms.limit), state.detail
    if not detail then return lifeMs end
    return math.max(lifeMs, drainMs(state.used + detail[1], math.max(terms.limit, detail[2])))
  end,
}
