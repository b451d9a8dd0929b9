-- What the token bucket and the leaky bucket share. `used` is the level, in parts: a unit is `window` parts, and
-- `limit` parts drain each millisecond. `detail` is the overflow from a larger bucket, if any: { parts, limit }.
local ceil = math.ceil

local function drainMs(parts, limit)
  return parts > 0 and ceil(parts / limit) or 0
end

local function fitMs(state, terms, cost)
  return drainMs(state.used - (terms.capacity - cost) * terms.window, terms.limit)
end

local function overflow(parts, limit)
  return parts > 0 and { parts, limit }
end

-- Returns a new table, for one kind of bucket to add its own methods to.
return function()
  return {
    drainMs = drainMs,
    fitMs = fitMs,
    refillMs = fitMs,

    advance = function(state, terms, elapsed)
      local drained = elapsed * terms.limit
      if drained > state.used then drained = state.used end
      state.used = state.used - drained
      if not state.detail then return end
      local parts, sharedLimit = unpack(state.detail)
      state.detail = overflow(parts + drained - elapsed * math.max(terms.limit, sharedLimit), sharedLimit)
    end,

    carryOver = function(state, from, to)
      if to.capacity == from.capacity then return to.limit ~= from.limit end
      local parts, limit = unpack(state.detail or { 0, 0 })
      local debt = to.limit > 0 and math.max(0, state.used - from.capacity * to.window) or 0
      local total = state.used + parts
      state.used = math.min(total, to.capacity * to.window + debt)
      state.detail = overflow(total - state.used, math.max(limit, from.limit))
      return true
    end,

    charge = function(state, terms, cost)
      state.used = state.used + cost * terms.window
    end,

    remaining = function(state, terms)
      return terms.capacity - ceil(state.used / terms.window)
    end,

    resetMs = function(state, terms)
      return drainMs(state.used, terms.limit)
    end,

    lifeMs = function(state, terms)
      local used, detail, limit = state.used, state.detail, terms.limit
      if not detail then return drainMs(used, limit) end
      return math.max(drainMs(used, limit), drainMs(used + detail[1], math.max(limit, detail[2])))
    end,
  }
end
