import { type Cluster, unwrap } from '@app/client';
import { api } from '../api/client.js';
import { download } from '../ui/download.js';
import type { ActionName } from './actions.js';

export interface Answers {
  reason: string;
  finalizer?: string;
  gracePeriodSeconds?: number;
  access: 'admin' | 'viewer';
}

/** Sends an action to the api, by the cluster's id. */
export async function sendAction(cluster: Cluster, action: ActionName, answers: Answers): Promise<unknown> {
  const { reason, finalizer, gracePeriodSeconds, access } = answers;
  const params = { path: { id: cluster.id } };
  switch (action) {
    case 'hibernate':
    case 'wake':
    case 'restore':
      return unwrap(api.POST(`/v1/clusters/{id}/${action}`, { params }));
    case 'retry_failed':
      return unwrap(api.POST('/v1/clusters/{id}/retry', { params }));
    case 'protect':
    case 'unprotect':
      return unwrap(api.PATCH('/v1/clusters/{id}', { params, body: { deletionProtection: action === 'protect' } }));
    case 'delete':
      return unwrap(api.DELETE('/v1/clusters/{id}', { params: { ...params, query: { gracePeriodSeconds, reason } } }));
    case 'release':
      return unwrap(api.POST('/v1/admin/clusters/{id}/release', { params, body: { reason } }));
    case 'kubeconfig': {
      const body = { access, expirationSeconds: 3600 };
      const { kubeconfig } = await unwrap(api.POST('/v1/clusters/{id}/kubeconfig', { params, body }));
      return download(`kubeconfig-${cluster.name}.yaml`, kubeconfig);
    }
    default:
      return unwrap(api.POST('/v1/admin/clusters/{id}/escalations', { params, body: { action, reason, finalizer } }));
  }
}
