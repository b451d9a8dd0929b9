-- The keys are those to forget, and a marker.
return function(call, deadline)
  return require('once')(call, deadline, function()
    for index = 1, call.keyCount - 1 do require('records').delete(KEYS[call.keysBefore + index]) end
  end)
end
