-- What the token bucket and the leaky bucket share. `used` is the level, in parts: a unit is `window` parts, and
-- `limit` parts drain each millisecond. `detail` is the overflow from a larger bucket, if any: { parts, limit }.
local ceil, max = math.ceil, math.max

local bucket = {}
bucket.__index = bucket

local function drainMs(parts, limit)
  return parts > 0 and ceil(parts / limit) or 0
end

bucket.drainMs = drainMs

local function overflow(parts, limit)
  return parts > 0 and { parts, limit }
end

function bucket.advance(state, terms, elapsed)
  state.used = max(0, state.used - elapsed * terms.limit)
  if state.detail then state.detail = overflow(state.detail[1] - elapsed * state.detail[2], state.detail[2]) end
end

function bucket.carryOver(state, from, to)
  if to.capacity == from.capacity then return to.limit ~= from.limit end
  local parts, limit = unpack(state.detail or { 0, 0 })
  local total = state.used + parts
  local fits = math.min(total, to.capacity * to.window)
  state.used = to.capacity < from.capacity and fits or max(state.used, fits)
  state.detail = overflow(total - state.used, max(limit, from.limit))
  return true
end

function bucket.charge(state, terms, cost)
  state.used = state.used + cost * terms.window
end

function bucket.remaining(state, terms)
  return terms.capacity - ceil(state.used / terms.window)
end

function bucket.resetMs(state, terms)
  return drainMs(state.used, terms.limit)
end

function bucket.lifeMs(state, terms)
  return max(drainMs(state.used, terms.limit), state.detail and drainMs(unpack(state.detail)) or 0)
end

function bucket.fitMs(state, terms, cost)
  return drainMs(state.used - (terms.capacity - cost) * terms.window, terms.limit)
end

return bucket
