import { type Cluster, unwrap } from '@app/client';
import { verdictOn } from '../api/allowed-actions.js';
import { api } from '../api/client.js';
import { download } from '../ui/download.js';
import type { ActionName, Escalation } from './actions.js';

export interface Answers {
  reason: string;
  finalizer?: string;
  gracePeriodSeconds?: number;
  access: 'admin' | 'viewer';
}

/** Sends an action to the api, by the cluster's id, and gives the cluster as the api then has it. */
export async function sendAction(cluster: Cluster, action: ActionName, answers: Answers): Promise<Cluster> {
  const { reason, finalizer, gracePeriodSeconds, access } = answers;
  const params = { path: { id: cluster.id } };
  if (verdictOn(cluster, action).escalation) {
    const body = { action: action as Escalation, reason, finalizer };
    return unwrap(api.POST('/v1/admin/clusters/{id}/escalations', { params, body }));
  }
  switch (action) {
    case 'hibernate':
    case 'wake':
    case 'restore':
    case 'retry':
      return unwrap(api.POST(`/v1/clusters/{id}/${action}`, { params }));
    case 'protect':
    case 'unprotect': {
      const body = { deletionProtection: action === 'protect', reason: reason || undefined };
      return unwrap(api.PATCH('/v1/clusters/{id}', { params, body }));
    }
    case 'delete':
      return unwrap(
        api.DELETE('/v1/clusters/{id}', { params: { ...params, query: { gracePeriodSeconds } }, body: { reason } }),
      );
    case 'release':
      return unwrap(api.POST('/v1/admin/clusters/{id}/release', { params, body: { reason } }));
    case 'kubeconfig': {
      const body = { access, expirationSeconds: 3600 };
      const { kubeconfig } = await unwrap(api.POST('/v1/clusters/{id}/kubeconfig', { params, body }));
      download(`kubeconfig-${cluster.name}.yaml`, kubeconfig);
      return cluster;
    }
    default:
      throw new Error(`The console cannot send ${action} for this cluster.`);
  }
}
