return function(call, milliseconds)
  require('blocks').impose(call, milliseconds)
  return {}
end
