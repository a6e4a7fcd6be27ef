import type { Leak, LeakList, LeakQuery, Principal } from '@app/contract';
import { ClusterRepository, Database, LeakRepository, type StoredLeak } from '@app/store';
import { Injectable } from '@nestjs/common';
import { paginate, Problem, Sequence } from '../http/index.js';

function leakView({ seq, stockTakenAt, createdAt, resolvedAt, ...leak }: StoredLeak): Leak {
  return {
    ...leak,
    stockTakenAt: stockTakenAt?.toISOString() ?? null,
    createdAt: createdAt.toISOString(),
    resolvedAt: resolvedAt?.toISOString() ?? null,
  };
}

@Injectable()
export class LeaksService {
  constructor(
    private readonly db: Database,
    private readonly leaks: LeakRepository,
    private readonly clusters: ClusterRepository,
  ) {}

  list(query: LeakQuery): Promise<LeakList> {
    return paginate(query, {
      position: Sequence,
      fetch: (after, take) => this.leaks.list(query, { after, take }),
      positionOf: ({ seq }) => String(seq),
      view: leakView,
    });
  }

  resolve(caller: Principal, id: string, reason = 'The leak report was resolved.'): Promise<Leak> {
    return this.db.transaction(async () => {
      const resolved = await this.leaks.resolve(id, caller.name);
      if (!resolved) throw Problem.notFound(`There is no leak report ${id}. GET /v1/admin/leaks lists them.`);
      const entry = { reason: 'leak_resolved', message: reason, actor: caller.name, evidence: { leakId: id } };
      if (resolved.first) await this.clusters.note(resolved.leak.clusterId, entry);
      return leakView(resolved.leak);
    });
  }
}
