-- Returns the number at `index`, from 1, of those that the call brought for its operation.
return function(account, index)
  return (struct.unpack('<d', ARGV[1], account.numbersAt + (index - 1) * 8))
end
