import { maySeeTenant } from '@app/commands';
import type { ClusterList, ClusterQuery, OperationList, PageQuery, Principal, TransitionList } from '@app/contract';
import { ClusterSearch, EventRepository, HistoryRepository, type StoredOperation } from '@app/store';
import { Injectable } from '@nestjs/common';
import { jsonArray, type JsonText, paginate, Sequence, withJsonField } from '../http/index.js';
import { ClusterReader } from './cluster-reader.js';
import { ClusterViews } from './cluster-views.js';
import { operationView } from './views.js';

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
    const tenant = query.tenant ?? caller.tenant ?? undefined;
    if (tenant !== undefined && !maySeeTenant(caller, tenant))
      return JSON.stringify({ items: [], next: null, eventId } satisfies ClusterList);
    const { items, next } = await paginate(query, {
      position: Sequence,
      fetch: async (after, take, maxBytes) =>
        this.views.listed(caller, await this.search.clusters({ ...query, tenant }, { after, take, maxBytes })),
      hasMoreAfter: ({ hasMore }) => hasMore,
      positionOf: ({ seq }) => String(seq),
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
    return paginate(query, {
      position: Sequence,
      fetch: (after, take) => this.history.operations(id, { after, take }),
      positionOf: ({ seq }) => String(seq),
      view: (operation: StoredOperation) => operationView(operation),
    });
  }
}
