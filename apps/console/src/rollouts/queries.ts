import { type Schemas, unwrap } from '@app/client';
import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import { api } from '../api/client.js';
import { PAGE_SIZE } from '../api/queries.js';

/* eslint-disable @typescript-eslint/explicit-function-return-type -- queryOptions infers what cannot be spelled out */

/** A rollout makes no events of its own, so it is polled while it can still change. */
const POLL_MS = 2000;
const isOpen = ({ finishedAt, counts }: Schemas['Rollout']): boolean => !finishedAt || counts.running > 0;

export const rolloutsQuery = (cursor?: string) =>
  queryOptions({
    queryKey: ['rollouts', cursor],
    queryFn: () => unwrap(api.GET('/v1/admin/rollouts', { params: { query: { cursor, limit: 20 } } })),
    refetchInterval: ({ state }) => (state.data?.items.some(isOpen) ? POLL_MS : 30_000),
  });

/** The clusters are read after the counts, so that the last answer for an ended rollout has their end too. */
export const rolloutQuery = (id: string, filter: { status?: Schemas['RolloutClusterStatus'][]; cursor?: string }) =>
  queryOptions({
    queryKey: ['rollout', id, filter],
    queryFn: async () => {
      const [path, query] = [{ id }, { ...filter, limit: PAGE_SIZE }];
      const rollout = await unwrap(api.GET('/v1/admin/rollouts/{id}', { params: { path } }));
      const page = await unwrap(api.GET('/v1/admin/rollouts/{id}/clusters', { params: { path, query } }));
      return { rollout, page };
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (!state.data || isOpen(state.data.rollout) ? POLL_MS : false),
  });
