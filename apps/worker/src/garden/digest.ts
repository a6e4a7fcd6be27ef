import { hash } from 'node:crypto';
import { essenceOf, isBeingDeleted, type Shoot } from '@app/lifecycle';

const DELETING = 'deleting:';

/** Two Shoots with the same digest lead to the same decision. */
export function digestOf(shoot: Shoot): string {
  return (
    (isBeingDeleted(shoot) ? DELETING : '') + hash('sha256', JSON.stringify(essenceOf(shoot)), 'base64url').slice(0, 22)
  );
}

export function isDeletingDigest(digest: string): boolean {
  return digest.startsWith(DELETING);
}
