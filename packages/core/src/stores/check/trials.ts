import type { Subject } from './subject.js'
import { sleep } from './waiting.js'

/** One promise of the contract. `run` throws what it saw if the backend breaks that promise. */
export interface Trial {
  readonly fault: string
  readonly remedy: string
  run(subject: Subject): Promise<void>
}

const LONGEST_KEY = 255
/** Over the 64 kB of MySQL's TEXT. Two of them fit in the 400 kB of a DynamoDB item. */
const LONG_TEXT = 100_000
const KEY_MARKS = [...'#%:@/.-_']
const RACES = 6
const RACERS = 8
const BRIEF_LIFE_MS = 500

/** Like a row's text, it is no JSON, which some clients would parse unasked. */
const text = (body: string | number): string => `v1;${body}`

/** The others mean nothing unless this one passes. */
export const FIRST_TRIAL: Trial = {
  fault: 'A row is not stored and read back',
  remedy:
    'A missing row reads as undefined, and an "expected" of undefined inserts one. Await the write, read from the primary with strong consistency, and take "expiresAt" as milliseconds since 1970.',
  async run(subject) {
    const key = subject.newKey()
    await subject.expect(key, undefined)
    await subject.insert(key, text(1))
    await subject.replace(key, text(1), text(2))
  },
}

const comparing: Trial = {
  fault: '"swap" ignores "expected"',
  remedy: 'Write only if the stored text equals "expected". Otherwise change nothing, and return false.',
  async run(subject) {
    const key = subject.newKey()
    await subject.insert(key, text(1))
    if (await subject.swap(key, text(2), text(3))) throw new Error('it returned true though another text was there')
    await subject.expect(key, text(1))
  },
}

const missingRow: Trial = {
  fault: '"swap" mishandles a missing row when a text is expected',
  remedy:
    'Insert only if "expected" is undefined. Otherwise update without an upsert, and return false if no row matched.',
  async run(subject) {
    const key = subject.newKey()
    if (await subject.swap(key, text(1), text(2))) throw new Error('it returned true')
    await subject.expect(key, undefined)
  },
}

const firstInsert: Trial = {
  fault: 'The first insert of a key is not atomic, or its loser does not get false',
  remedy:
    'Make the key unique, insert without overwriting when "expected" is undefined, and turn a duplicate-key error into false.',
  async run(subject) {
    let key = ''
    for (let round = 0; round < RACES; round++) {
      key = subject.newKey()
      await race(subject, key, undefined, round)
    }
    if (await subject.swap(key, undefined, text('late'))) throw new Error('an insert replaced a row that was there')
  },
}

const atomicSwap: Trial = {
  fault: '"swap" is not atomic',
  remedy:
    'Compare and write in one statement or script of the database, with no await in between. A swap that loses returns false.',
  async run(subject) {
    const key = subject.newKey()
    let stored = text(1)
    await subject.insert(key, stored)
    for (let round = 0; round < RACES; round++) stored = await race(subject, key, stored, round)
  },
}

const keyCase: Trial = {
  fault: 'Letter case is ignored in keys',
  remedy: 'Store keys as they are, in a column with a binary collation.',
  async run(subject) {
    const key = subject.newKey()
    await keepApart(subject, [`${key}a`, `${key}A`])
  },
}

const longKeys: Trial = {
  fault: 'Long keys are cut or refused',
  remedy: `Make room for keys of ${LONGEST_KEY} characters.`,
  async run(subject) {
    const key = subject.newKey().padEnd(LONGEST_KEY - 1, 'k')
    await keepApart(subject, [`${key}1`, `${key}2`])
  },
}

const keyMarks: Trial = {
  fault: `Keys with the characters ${KEY_MARKS.join('')} are confused or refused`,
  remedy: 'Pass the key as a parameter and match it exactly. If it goes into a path or a URL, encode it.',
  async run(subject) {
    const key = subject.newKey()
    // The plain keys go first, so that a mark which acts as a wildcard has a row to match.
    const middles = ['', 'x', ...KEY_MARKS, '%3A']
    await keepApart(subject, [...middles.map((middle) => `${key}${middle}z`), `#${key}z`])
  },
}

const textCase: Trial = {
  fault: 'Letter case is ignored in the text',
  remedy: 'Store and compare the text byte for byte, in a column with a binary collation.',
  run: (subject) => tellApart(subject, text('aB'), text('Ab')),
}

const longText: Trial = {
  fault: 'Long text is cut or refused',
  remedy: 'Store and compare the whole text, in a type that holds well over 64 kB, such as LONGBLOB in MySQL.',
  run(subject) {
    const start = text('').padEnd(LONG_TEXT - 1, '1234567890,')
    return tellApart(subject, `${start}1`, `${start}2`)
  },
}

const textMarks: Trial = {
  fault: 'Text with quotes and backslashes is changed or refused',
  remedy: 'Pass the text as a parameter, and neither escape nor parse it.',
  run(subject) {
    const start = text(String.raw`[["a\"b",'c',"\\ \n \u0041",{"$d":"?"}]]`)
    return tellApart(subject, `${start}x_`, `${start}%_`)
  },
}

const expiry: Trial = {
  fault: 'Rows vanish before "expiresAt"',
  remedy: 'It is a time in milliseconds since 1970, not a duration. Set it anew on every swap.',
  async run(subject) {
    const [kept, renewed] = [subject.newKey(), subject.newKey()]
    await subject.insert(kept, text(1))
    // No real row has so brief a life. A backend may refuse it, or drop the row before it is renewed.
    const isMade = await subject.swap(renewed, undefined, text(1), BRIEF_LIFE_MS).catch(() => false)
    const isRenewed = isMade && (await subject.swap(renewed, text(1), text(2)))
    await sleep(BRIEF_LIFE_MS + 100)
    if ((await subject.read(kept)) === undefined) throw new Error('a row with two minutes to live is gone')
    if (isRenewed && (await subject.read(renewed)) === undefined) throw new Error('a row kept its first expiry')
  },
}

/** The trials of a stage run side by side. A race has the connections to itself, so that its calls do overlap. */
export const STAGES: readonly (readonly Trial[])[] = [
  [comparing, missingRow, keyCase, longKeys, keyMarks, textCase, longText, textMarks, expiry],
  [firstInsert],
  [atomicSwap],
]

/** Resolves to the winner's text. */
async function race(subject: Subject, key: string, expected: string | undefined, round: number): Promise<string> {
  const texts = Array.from({ length: RACERS }, (_, racer) => text(`${round};${racer}`))
  const swaps = texts.map((next) => subject.swap(key, expected, next))
  // No call may outlive the check, since the user then closes the client.
  await Promise.allSettled(swaps)
  const won = await Promise.all(swaps)
  const winners = texts.filter((_, racer) => won[racer])
  if (winners.length > 1) throw new Error(`${winners.length} of ${RACERS} simultaneous swaps returned true`)
  // A database may abort every side of a conflict. The store then tries again.
  if (winners.length === 0 && !(await subject.swap(key, expected, texts[0]))) {
    throw new Error(`none of ${RACERS} simultaneous swaps returned true, nor did the next`)
  }
  const [winner = texts[0]] = winners
  await subject.expect(key, winner)
  return winner
}

async function keepApart(subject: Subject, keys: readonly string[]): Promise<void> {
  for (const [index, key] of keys.entries()) {
    if ((await subject.read(key)) !== undefined)
      throw new Error(`the key that ends in "${key.slice(-4)}" read another's row`)
    await subject.insert(key, text(index))
  }
}

async function tellApart(subject: Subject, stored: string, similar: string): Promise<void> {
  const key = subject.newKey()
  await subject.insert(key, stored)
  // A swap that takes any text at all has another trial's fault.
  if (await subject.swap(key, text('other'), stored)) return
  if (await subject.swap(key, similar, text(1))) throw new Error('"swap" took a slightly different text for "expected"')
  await subject.replace(key, stored, similar)
}
