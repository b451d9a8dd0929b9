// Stands in for a vendor's model. A word is a token, and a summary is the text's first sentence.
export interface Summary {
  summary: string
  /** Read and written, which is known only afterwards. */
  tokens: number
}

const MAX_SUMMARY_TOKENS = 200

const tokensIn = (text: string): string[] => text.match(/\S+/g) ?? []

/** The most that a summary of `text` can cost. */
export const estimate = (text: string): number => tokensIn(text).length + MAX_SUMMARY_TOKENS

export async function summarize(text: string): Promise<Summary> {
  const [firstSentence] = text.split(/(?<=[.!?])\s/, 1)
  const written = tokensIn(firstSentence).slice(0, MAX_SUMMARY_TOKENS)
  return { summary: written.join(' '), tokens: tokensIn(text).length + written.length }
}
