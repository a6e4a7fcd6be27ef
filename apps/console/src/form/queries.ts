import { allItems, unwrap } from '@app/client';
import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import { api } from '../api/client.js';
import type { Schema } from './spec-fields.js';

/* eslint-disable @typescript-eslint/explicit-function-return-type -- queryOptions infers what cannot be spelled out */

export const planSchemaQuery = (name: string, query: { tenant?: string; namespace?: string }) =>
  queryOptions({
    queryKey: ['plans', name, query],
    queryFn: (): Promise<Schema> => unwrap(api.GET('/v1/plans/{name}/schema', { params: { path: { name }, query } })),
    placeholderData: keepPreviousData,
  });

export const allTenantsQuery = queryOptions({
  queryKey: ['tenants'],
  queryFn: () => allItems((cursor) => api.GET('/v1/admin/tenants', { params: { query: { cursor } } })),
});
