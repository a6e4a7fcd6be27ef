import { maySeeTenant } from '@app/commands';
import {
  type ClusterList,
  type ClusterQuery,
  type OperationList,
  type PageQuery,
  type Principal,
  TimestampInput,
  type TransitionList,
} from '@app/contract';
import { ClusterSearch, EventRepository, HistoryRepository, type ListPosition } from '@app/store';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { jsonArray, type JsonText, pageBySequence, paginate, Sequence, withJsonField } from '../http/index.js';
import { ClusterReader } from './cluster-reader.js';
import { ClusterViews } from './cluster-views.js';
import { operationView } from './views.js';

/** A cursor names its sort, so that it is refused under another. That of the default sort is as release 0.1.0 wrote it. */
function positionUnder(sort: ClusterQuery['sort']): z.ZodType<ListPosition> {
  if (sort === 'createdAt') return Sequence.transform((seq) => ({ seq }));
  const position = z.tuple([z.literal(sort), Sequence, TimestampInput.nullable()]);
  return position.transform(([, seq, closedAt]) => ({ seq, closedAt }));
}

@Injectable()
export class ListingService {
  constructor(
    private readonly views: ClusterViews,
    private readonly reader: ClusterReader,
    private readonly search: ClusterSearch,
    private readonly history: HistoryRepository,
    private readonly events: EventRepository,
  ) {}

  async clusters(caller: Principal, query: ClusterQuery): Promise<JsonText<ClusterList>> {
    // Read first, so that every change that the list misses comes after it.
    const eventId = await this.events.latestId();
    const { sort } = query;
    const tenant = query.tenant ?? caller.tenant ?? undefined;
    if (tenant !== undefined && !maySeeTenant(caller, tenant))
      return JSON.stringify({ items: [], next: null, eventId } satisfies ClusterList);
    const { items, next } = await paginate(query, {
      position: positionUnder(sort),
      fetch: async (after, take, maxBytes) =>
        this.views.listed(caller, await this.search.clusters({ ...query, tenant }, { sort, after, take, maxBytes })),
      hasMoreAfter: ({ hasMore }) => hasMore,
      positionOf: ({ seq, cluster }) => (sort === 'createdAt' ? String(seq) : [sort, String(seq), cluster.closedAt]),
      view: ({ json }) => json,
    });
    return withJsonField({ next, eventId }, 'items', jsonArray(items));
  }

  async transitions(caller: Principal, id: string, query: PageQuery): Promise<TransitionList> {
    await this.reader.get(caller, id);
    return paginate(query, {
      position: Sequence,
      fetch: (after, take) => this.history.transitions(id, { after, take }),
      positionOf: (transition) => transition.id,
      view: (transition) => transition,
    });
  }

  async operations(caller: Principal, id: string, query: PageQuery): Promise<OperationList> {
    await this.reader.get(caller, id);
    return pageBySequence(
      query,
      (after, take) => this.history.operations(id, { after, take }),
      (operation) => operationView(operation),
    );
  }
}
