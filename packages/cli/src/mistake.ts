/** The user's mistake, not ours. The command prints its message, with no stack trace, and exits with 2. */
export class Mistake extends Error {}
