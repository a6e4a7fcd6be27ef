import { formatPath } from '../field-path.js';
import { LIMITS } from '../limits.js';

export const MAX_DEPTH = LIMITS.nesting;
export const TOO_DEEP = `it is nested more than ${MAX_DEPTH} levels deep`;

/** Text that cannot be read (with its `line`, where known), or a value that cannot be kept (with its `path`). */
export class DocumentError extends Error {
  override readonly name = 'DocumentError';
  readonly line?: number;
  readonly path?: string;

  constructor(
    readonly reason: string,
    place: { line?: number; path?: readonly PropertyKey[] } = {},
  ) {
    const path = place.path && formatPath(place.path);
    const where = place.line === undefined ? path : `line ${place.line}`;
    super(where ? `${where}: ${reason}` : reason);
    this.line = place.line;
    this.path = path;
  }
}

export function errorAt(text: string, offset: number, reason: string): DocumentError {
  return new DocumentError(reason, { line: text.slice(0, offset).split('\n').length });
}

export function duplicateKey(key: string): string {
  return `the key ${JSON.stringify(key.slice(0, 100))} appears twice`;
}
