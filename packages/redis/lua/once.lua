-- Runs `action(account)` unless a copy of this call has: client libraries resend commands. The call's last key marks it
-- as done until the deadline that is its first number, after which no copy runs. Returns false if it came too late.
local number = require('numbers')

return function(account, action)
  local deadline = number(account, 1)
  if redisNow > deadline then return false end
  local marker = KEYS[account.keysBefore + account.keyCount]
  if redis.call('SET', marker, '', 'NX', 'PX', deadline - redisNow + 1) then action(account) end
  return true
end
