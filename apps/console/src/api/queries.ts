import { allItems, type Cluster, type operations, type Schemas, unwrap } from '@app/client';
import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import { api } from './client.js';
import { serverNow } from './clock.js';

/* eslint-disable @typescript-eslint/explicit-function-return-type -- queryOptions infers what cannot be spelled out */

// A key starts with what makes it stale: 'fleet' for any transition, ['cluster', id] for that cluster's.

type QueryOf<Name extends keyof operations> = NonNullable<operations[Name]['parameters']['query']>;
export type ClusterFilter = QueryOf<'listClusters'>;

export const PAGE_SIZE = 50;
const BUSY_MS = 3000;
const CALM_MS = 30_000;

export function isWorking({ operation, state }: Cluster): boolean {
  return state !== 'retained' && (operation?.status === 'pending' || operation?.status === 'running');
}

/** Progress and health change without a transition, so the event stream does not tell of them. */
const paceOf = (clusters: Cluster[] = []): number => (clusters.some(isWorking) ? BUSY_MS : CALM_MS);

export const meQuery = queryOptions({ queryKey: ['me'], queryFn: () => unwrap(api.GET('/v1/me')) });

export const overviewQuery = queryOptions({
  queryKey: ['fleet', 'overview'],
  queryFn: () => unwrap(api.GET('/v1/admin/overview')),
  refetchInterval: 10_000,
});

export const pausesQuery = queryOptions({
  queryKey: ['fleet', 'pauses'],
  queryFn: () => allItems((cursor) => api.GET('/v1/admin/pauses', { params: { query: { cursor } } })),
  refetchInterval: 10_000,
});

export const plansQuery = queryOptions({
  queryKey: ['plans'],
  queryFn: () => allItems((cursor) => api.GET('/v1/plans', { params: { query: { cursor } } })),
});

export const clustersQuery = (filter: ClusterFilter) =>
  queryOptions({
    queryKey: ['fleet', 'clusters', filter],
    queryFn: () => unwrap(api.GET('/v1/clusters', { params: { query: { limit: PAGE_SIZE, ...filter } } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => paceOf(state.data?.items.filter(({ attention }) => !attention)),
  });

export const deletionsQuery = (filter: QueryOf<'listDeletions'>) =>
  queryOptions({
    queryKey: ['fleet', 'deletions', filter],
    queryFn: () => unwrap(api.GET('/v1/admin/deletions', { params: { query: { limit: PAGE_SIZE, ...filter } } })),
    refetchInterval: 10_000,
  });

/** Whether its check is due, or will be before the next calm refresh. */
const isBeingChecked = ({ cloud }: Schemas['Leak']): boolean =>
  Boolean(cloud?.nextCheckAt) && Date.parse(cloud?.nextCheckAt ?? '') < serverNow() + CALM_MS;

export const leaksQuery = (filter: QueryOf<'listLeaks'>) =>
  queryOptions({
    queryKey: ['fleet', 'leaks', filter],
    queryFn: () => unwrap(api.GET('/v1/admin/leaks', { params: { query: { limit: 20, ...filter } } })),
    // A check that changes nothing makes no transition.
    refetchInterval: ({ state }) => (state.data?.items.some(isBeingChecked) ? BUSY_MS : CALM_MS),
  });

export const clusterQuery = (id: string) =>
  queryOptions({
    queryKey: ['cluster', id],
    queryFn: () => unwrap(api.GET('/v1/clusters/{id}', { params: { path: { id } } })),
    refetchInterval: ({ state }) => paceOf(state.data && [state.data]),
  });

export const transitionsQuery = (id: string) =>
  queryOptions({
    queryKey: ['cluster', id, 'transitions'],
    queryFn: () =>
      allItems((cursor) =>
        api.GET('/v1/clusters/{id}/transitions', { params: { path: { id }, query: { cursor, limit: 1000 } } }),
      ),
  });

/** Each one reads the garden and the cluster's inside, so it is asked for less often than the cluster. */
export const diagnosisQuery = (id: string) =>
  queryOptions({
    queryKey: ['cluster', id, 'diagnosis'],
    queryFn: () => unwrap(api.GET('/v1/admin/clusters/{id}/diagnosis', { params: { path: { id } } })),
    refetchInterval: 15_000,
  });
