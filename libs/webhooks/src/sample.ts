import type { Principal } from '@app/contract';
import type { StoredWebhook } from '@app/store';
import type { Notice } from './notice.js';

/** No cluster has this id, so a receiver that acts on the sample harms nothing. */
const NO_CLUSTER = '00000000-0000-0000-0000-000000000000';

export function sampleFor({ name, tenant }: StoredWebhook, caller: Principal, now: Date): Notice {
  return {
    transition: {
      // A receiver drops a repeated id, so each sample has its own.
      ...{ id: `test-${now.getTime()}`, clusterId: NO_CLUSTER, operationId: null, at: now.toISOString() },
      ...{ from: 'ready', to: 'ready', reason: 'webhook_test', evidence: {} },
      message: `This is a test of the webhook ${name}. No cluster has changed.`,
      actor: caller.name,
      credentialId: caller.credentialId,
    },
    cluster: {
      ...{ id: NO_CLUSTER, name: 'sample', namespace: 'garden-sample', tenant: tenant ?? 'default' },
      ...{ externalId: null, plan: null, labels: {}, state: 'ready', expiresAt: null, deletion: null, attention: null },
      ...{ versionExpiresAt: null, deletionProtection: false },
    },
  };
}
