import { createHash } from 'node:crypto';

/** The form in which a token or session is stored and looked up. */
export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
