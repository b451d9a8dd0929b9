-- The keys are those to forget, and a marker. The number is a deadline.
local function reset(account)
  for position = account.keysBefore + 1, account.keysBefore + account.keyCount - 1 do
    -- UNLINK frees a large key in the background.
    redis.call('UNLINK', KEYS[position])
    written[KEYS[position]] = false
  end
end

return function(account)
  return require('once')(account, reset)
end
