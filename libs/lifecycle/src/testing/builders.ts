import type { Policy } from '../model/policy.js';
import { FORCE_CODES } from '../model/shoot.js';

type PolicyChanges = { [K in keyof Policy]?: Policy[K] extends unknown[] ? Policy[K] : Partial<Policy[K]> };

/** The default policy with no warnings, and with these changes. */
export function aPolicy({ grace, retry, force, ...rest }: PolicyChanges = {}): Policy {
  return {
    retentionSeconds: 0,
    maxDeletionsPerHour: 100,
    overdueSeconds: 7200,
    warnSeconds: 0,
    unblock: ['terminating-pods'],
    housekeeping: [],
    ...rest,
    grace: { defaultSeconds: 7200, expression: 'requested', ...grace },
    retry: { limit: 2, afterSeconds: 300, ...retry },
    force: { mode: 'auto', adopted: 'manual', settleSeconds: 600, maxPerHour: 10, codes: [...FORCE_CODES], ...force },
  };
}
