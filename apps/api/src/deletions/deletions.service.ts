import { type DeletionList, type DeletionQuery, type Overview, type Principal, TimestampInput } from '@app/contract';
import { Queues } from '@app/queue';
import { ClusterSearch, LeakRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ClusterViews } from '../clusters/cluster-views.js';
import { jsonArray, type JsonText, paginate, Sequence, withJsonField } from '../http/index.js';

const OVERVIEW_DAYS = 30;
const Position = z.tuple([TimestampInput, Sequence]).transform(([at, seq]) => ({ requestedAt: new Date(at), seq }));

@Injectable()
export class DeletionsService {
  constructor(
    private readonly views: ClusterViews,
    private readonly search: ClusterSearch,
    private readonly leaks: LeakRepository,
    private readonly queues: Queues,
  ) {}

  async list(caller: Principal, query: DeletionQuery): Promise<JsonText<DeletionList>> {
    const [{ items, next }, counts] = await Promise.all([
      paginate(query, {
        position: Position,
        fetch: async (after, take, maxBytes) =>
          this.views.listed(caller, await this.search.deletions(query, { after, take, maxBytes })),
        hasMoreAfter: ({ hasMore }) => hasMore,
        positionOf: ({ cluster, seq }) => [cluster.deletion?.requestedAt, String(seq)],
        view: ({ json }) => json,
      }),
      this.search.deletionCounts(query),
    ]);
    return withJsonField({ next, counts }, 'items', jsonArray(items));
  }

  async overview(): Promise<Overview> {
    const [states, attention, deletions, openLeaks, queues] = await Promise.all([
      this.search.countBy('state'),
      this.search.countBy('attention_reason'),
      this.search.deletionsByDay(OVERVIEW_DAYS),
      this.leaks.countOpen(),
      this.queues.counts().catch(() => null),
    ]);
    const depths = queues && Object.entries(queues).map(([name, counts]) => ({ name, ...counts }));
    return { states, attention, deletions, openLeaks, queues: depths };
  }
}
