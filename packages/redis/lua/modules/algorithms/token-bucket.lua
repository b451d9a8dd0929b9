local bucket = require('algorithms/bucket')

return {
  advance = bucket.advance,
  carryOver = bucket.carryOver,
  charge = bucket.charge,
  chargeLate = bucket.chargeLate,
  lifeMs = bucket.lifeMs,

  waitMs = function(state, terms, cost)
    local waitMs = bucket.fitMs(state, terms, cost) - terms.maxWait
    return waitMs > 0 and waitMs or 0
  end,

  refund = function(state, terms, cost, receipt, movedDown)
    local detail, drainMs = state.detail or { 0, 0 }, bucket.drainMs
    local parts, sharedLimit, gaps = detail[1], detail[2], { unpack(detail, 3) }
    local setAside = movedDown and parts or 0
    local rate = movedDown and math.max(terms.limit, sharedLimit) or terms.limit
    local total = state.used + setAside
    local ignoredMs = require('algorithms/gaps').after(gaps, receipt.time + drainMs(receipt.used, rate))
    local undrained = math.min(total, math.max(0, receipt.used - (state.time - receipt.time - ignoredMs) * rate))
    local queued = terms.maxWait > 0 and math.max(0, total - math.max(undrained, terms.capacity * terms.window)) or 0
    local refunded = math.max(0, math.min(cost * terms.window, undrained) - queued)
    state.used = math.min(state.used, total - refunded)

    local jumpMs = (total > undrained or ignoredMs > 0) and math.floor(refunded / rate) or 0
    state.time = state.time + jumpMs
    local start = receipt.time + drainMs(receipt.used - refunded, rate)
    if jumpMs > 0 then gaps = require('algorithms/gaps').with(gaps, start, jumpMs, state.time) end
    state.detail = bucket.overflow(parts - math.min(setAside, refunded), sharedLimit, gaps, state.time)
  end,
}
