// docs/replay.md states these. Change both together.

/** In all files together. A request takes 12 bytes, and up to twice that while the columns grow or are sorted. */
export const MOST_LINES = 50_000_000
export const MOST_CLIENTS = 2_000_000
/** In characters, as is `LONGEST_KEY`. */
export const LONGEST_LINE = 1_000_000
export const LONGEST_KEY = 256
/** A file with no request in this many lines is no access log. */
export const LINES_TO_RECOGNISE = 100_000
