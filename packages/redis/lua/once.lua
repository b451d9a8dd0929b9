-- Runs `action` unless a copy of this call has: client libraries resend commands. The call's last
-- key marks it as done until its deadline, after which no copy runs. Replies 0 if it came too late.
local clock = require('clock')

return function(call, deadline, action)
  if clock.nowMs > deadline then return { 0 } end
  local marker = KEYS[call.keysBefore + call.keyCount]
  if redis.call('SET', marker, '', 'NX', 'PX', deadline - clock.nowMs + 1) then action() end
  return { 1 }
end
