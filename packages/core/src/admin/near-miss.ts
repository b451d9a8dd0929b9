/** Whether `typed` is `name` but for letter case and a slip or two: a letter that is wrong, missing, extra or swapped. */
export function isNearMiss(typed: string, name: string): boolean {
  return isWithin(typed.toLowerCase(), name.toLowerCase(), name.length > 5 ? 2 : 1)
}

function isWithin(one: string, other: string, slips: number): boolean {
  if (one === other) return true
  if (slips === 0) return false
  let same = 0
  while (one[same] === other[same]) same++
  const isSwap = one[same] === other[same + 1] && one[same + 1] === other[same]
  const skips = [[1, 1], [1, 0], [0, 1], ...(isSwap ? [[2, 2]] : [])]
  return skips.some(([inOne, inOther]) => isWithin(one.slice(same + inOne), other.slice(same + inOther), slips - 1))
}
