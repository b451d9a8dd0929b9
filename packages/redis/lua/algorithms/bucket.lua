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
  local drained = math.min(state.used, elapsed * terms.limit)
  state.used = state.used - drained
  if not state.detail then return end
  local parts, sharedLimit = unpack(state.detail)
  state.detail = overflow(parts + drained - elapsed * max(terms.limit, sharedLimit), sharedLimit)
end

function bucket.carryOver(state, from, to)
  if to.capacity == from.capacity then return to.limit ~= from.limit end
  local parts, limit = unpack(state.detail or { 0, 0 })
  local debt = to.limit > 0 and max(0, state.used - from.capacity * to.window) or 0
  local total = state.used + parts
  state.used = math.min(total, to.capacity * to.window + debt)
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
  local used, detail, limit = state.used, state.detail, terms.limit
  return max(drainMs(used, limit), detail and drainMs(used + detail[1], max(limit, detail[2])) or 0)
end

function bucket.fitMs(state, terms, cost)
  return drainMs(state.used - (terms.capacity - cost) * terms.window, terms.limit)
end

return bucket
