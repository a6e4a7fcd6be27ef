/** A run that was stopped before it changed anything. */
export class CleanerError extends Error {
  constructor(
    readonly code: 'script_failed' | 'too_many_objects',
    message: string,
  ) {
    super(message);
  }
}
