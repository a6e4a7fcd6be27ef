import type { Cluster } from '@app/client';

export const aCluster = (fields: Partial<Cluster> = {}) =>
  ({
    name: 'web-1',
    state: 'ready',
    deletionProtection: false,
    shoot: { apiServerUrl: 'https://api.web-1.example' },
    closedAt: null,
    operation: null,
    deletion: null,
    attention: null,
    ...fields,
  }) as Cluster;

export const REQUESTED = '2030-01-01T12:00:00.000Z';
export const LATER = '2030-01-01T14:00:00.000Z';

/** By default, one that the garden has accepted. */
export const aDeletion = (fields: Partial<Cluster['deletion']> = {}, cluster: Partial<Cluster> = {}) =>
  aCluster({
    state: 'deleting',
    deletion: {
      requestedAt: REQUESTED,
      requestedBy: 'platform',
      purgeAt: null,
      startedAt: REQUESTED,
      gracePeriodSeconds: 7200,
      graceEndsAt: LATER,
      retries: 0,
      forcedAt: null,
      hold: false,
      nextStep: null,
      ...{ brakes: [], unblocked: [], approvals: [], approvalsNeeded: 1 },
      ...fields,
    },
    ...cluster,
  });

export const needing = (reason: NonNullable<Cluster['attention']>['reason']) => ({
  attention: { reason, since: LATER, advice: '', summary: '', report: null, actions: [] },
});
