import type { ShootSpec } from './shoot.js';

export const SEED = 'local';
export const DEFAULT_DOMAIN = 'dev-garden.local';

const ADDED_EXTENSION = 'shoot-dns-service';

/** Adds, in place, what Gardener and an extension's webhook keep in the spec of a Shoot that has a seed. */
export function completeScheduledSpec(spec: ShootSpec): void {
  const { domain, providers = [] } = spec.dns ?? {};
  const [first] = providers;
  const hasOwnDomain = domain !== undefined && !domain.endsWith(`.${DEFAULT_DOMAIN}`);
  if (first && hasOwnDomain && !providers.some(({ primary }) => primary)) first.primary = true;
  if ((first || spec.extensions) && !spec.extensions?.some(({ type }) => type === ADDED_EXTENSION)) {
    spec.extensions = [...(spec.extensions ?? []), { type: ADDED_EXTENSION }];
  }
}
