import { hash } from 'node:crypto';
import { watchedFields, type FinalizerSettings, isBeingDeleted, type Shoot } from '@app/lifecycle';

const DELETING = 'deleting:';

export type Digest = (shoot: Shoot) => string;

/**
 * Two Shoots with the same digest lead to the same decision. That depends on whether our finalizer is wanted, so a
 * worker that starts with another answer finds every cluster changed, and brings each Shoot into line.
 */
export function digestUnder({ strategy }: FinalizerSettings): Digest {
  return (shoot) => {
    const fields = JSON.stringify([strategy === 'off', watchedFields(shoot)]);
    return (isBeingDeleted(shoot) ? DELETING : '') + hash('sha256', fields, 'base64url').slice(0, 22);
  };
}

export function isDeletingDigest(digest: string): boolean {
  return digest.startsWith(DELETING);
}
