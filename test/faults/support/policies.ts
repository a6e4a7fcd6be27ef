import { bodyOf, type System } from '../../support/index.js';

const unlimited = { maxDeletionsPerHour: 1_000_000, unblock: [] };
const force = { settleSeconds: 1, maxPerHour: 1_000_000 };

export const POLICIES = {
  /** Forces two seconds into a failing deletion, after the last retry and no other. */
  hasty: { ...unlimited, force, grace: { defaultSeconds: 2 }, retry: { limit: 0 } },
  /** Retries once, and does not force within any test. */
  patient: { ...unlimited, force, grace: { defaultSeconds: 3600 }, retry: { limit: 1, afterSeconds: 1 } },
  retaining: { ...unlimited, force, retentionSeconds: 3600 },
};

export async function storePolicies(system: System) {
  for (const [name, policy] of Object.entries(POLICIES)) {
    bodyOf(await system.api.put(`/v1/admin/policies/${name}`, policy), 200);
  }
}
