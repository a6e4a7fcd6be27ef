/** The command line itself is wrong. Exits with 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** A command that cannot do what was asked, with a message that says what to do. Exits with 1. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}
