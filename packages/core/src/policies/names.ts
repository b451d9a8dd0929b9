/** `name`, numbered if need be so that it differs from those `taken`, to which it is added. */
export function claimName(name: string, taken: Set<string>): string {
  let unique = name
  for (let number = 2; taken.has(unique); number++) unique = `${name}-${number}`
  taken.add(unique)
  return unique
}
