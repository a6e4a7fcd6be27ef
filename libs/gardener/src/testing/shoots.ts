import type { Shoot } from '@app/lifecycle';

/** A Shoot whose `spec.purpose` is all that `digestOf` looks at. */
export function aShoot(name: string, version: number, { uid = `uid-${name}`, purpose = 'testing' } = {}): Shoot {
  return {
    metadata: { name, namespace: 'garden-dev', uid, resourceVersion: String(version), generation: 1 },
    spec: { purpose },
  };
}

export const digestOf = (shoot: Shoot) => String(shoot.spec.purpose);
