export type GardenErrorKind = 'unavailable' | 'conflict' | 'already_exists' | 'not_found' | 'forbidden' | 'invalid';

export interface FieldCause {
  field: string;
  message: string;
}

export interface GardenErrorDetails {
  kind: GardenErrorKind;
  status?: number;
  retryAfterSeconds?: number;
  mayHaveLanded?: boolean;
  gardenMessage?: string;
  causes?: FieldCause[];
}

/** A request to the garden, or to a cluster in it, that did not succeed. It never carries a credential. */
export class GardenError extends Error {
  override readonly name = 'GardenError';
  /** `not_found` is proof that the very object asked for is absent. Any other 404 is `unavailable`. */
  readonly kind: GardenErrorKind;
  /** The HTTP status, if there was an answer. */
  readonly status?: number;
  readonly retryAfterSeconds?: number;
  /** False only when the request surely changed nothing. */
  readonly mayHaveLanded: boolean;
  /** The server's own words or, without any, the cause alone. */
  readonly gardenMessage: string;
  readonly causes: FieldCause[];

  constructor(message: string, details: GardenErrorDetails) {
    super(message);
    this.kind = details.kind;
    this.status = details.status;
    this.retryAfterSeconds = details.retryAfterSeconds;
    this.mayHaveLanded = details.mayHaveLanded ?? false;
    this.gardenMessage = details.gardenMessage ?? message;
    this.causes = details.causes ?? [];
  }
}

/** Turns proof of absence into null, and lets every other failure through. */
export async function nullIfNotFound<T>(reply: Promise<T>): Promise<T | null> {
  try {
    return await reply;
  } catch (error) {
    if (error instanceof GardenError && error.kind === 'not_found') return null;
    throw error;
  }
}
