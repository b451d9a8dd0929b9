-- The key is the block, and the number is the milliseconds that it lasts.
return function(account)
  require('blocks').impose(account, require('numbers')(account, 1))
end
