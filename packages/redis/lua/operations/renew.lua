-- Returns false if the slot is gone.
return function(account)
  return require('change-slots')(account, account.rules[1].algorithm.renew)
end
