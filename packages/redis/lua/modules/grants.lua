-- A fixed window's grant. In a usage it is the `detail`, as in the core. It is stored in a key of its own, as a record
-- whose `used` is the units. It holds only for the window that has its generation.
local records = require('records')
local grants = {}

-- The units granted in the window of that generation, or false.
function grants.load(account, rule, generation)
  local grant = {}
  records.load(grant, account.keysBefore + rule.grantKey, rule)
  return grant.generation == generation and grant.used
end

-- A grant of nothing has no life, so its key is deleted.
function grants.save(account, rule, usage)
  local key, units = KEYS[account.keysBefore + rule.grantKey], usage.detail or 0
  records.save({ key = key, rule = usage.rule, generation = usage.generation, at = usage.at, time = usage.time, used = units })
end

return grants
