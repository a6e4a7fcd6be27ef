import { auditSubjectOf, DomainError } from '@app/commands';
import type { Leak, LeakList, LeakQuery, Principal, ResolvedLeak } from '@app/contract';
import { Queues } from '@app/queue';
import {
  AuditRepository,
  CloudCheckRepository,
  ClusterRepository,
  Database,
  LeakRepository,
  LeakSearch,
  type StoredLeak,
} from '@app/store';
import { Injectable } from '@nestjs/common';
import { paginate, Sequence } from '../http/index.js';
import { leakView } from './leak-view.js';

@Injectable()
export class LeaksService {
  constructor(
    private readonly db: Database,
    private readonly leaks: LeakRepository,
    private readonly search: LeakSearch,
    private readonly checks: CloudCheckRepository,
    private readonly clusters: ClusterRepository,
    private readonly audit: AuditRepository,
    private readonly queues: Queues,
  ) {}

  list(query: LeakQuery): Promise<LeakList> {
    return paginate(query, {
      position: Sequence,
      fetch: (after, take, maxBytes) => this.search.list(query, { after, take, maxBytes }),
      positionOf: ({ leak }) => String(leak.seq),
      hasMoreAfter: ({ hasMore }) => hasMore,
      view: ({ leak }) => leakView(leak),
    });
  }

  async get(id: string): Promise<Leak> {
    return leakView(await this.stored(id));
  }

  async stored(id: string): Promise<StoredLeak> {
    const leak = await this.search.find({ id });
    if (!leak) throw DomainError.notFound(`There is no leak report ${id}.`);
    return leak;
  }

  async check(id: string): Promise<Leak> {
    const leak = await this.stored(id);
    requireAccount(leak);
    await this.checks.request(leak.clusterId);
    await this.queues.wake(
      'cloud',
      { id: leak.clusterId, name: leak.clusterName, tenant: leak.tenant },
      'A person asked for a check.',
    );
    return this.get(id);
  }

  resolve(caller: Principal, id: string, reason?: string): Promise<ResolvedLeak> {
    return this.db.transaction(async () => {
      const isFirst = await this.leaks.resolve(id, caller.name);
      const leak = await this.get(id);
      const { clusterId, clusterName: name, tenant, resolvedAt, resolvedBy } = leak;
      const entry = {
        message: reason ?? 'The leak report was resolved.',
        actor: caller.name,
        credentialId: caller.credentialId,
        evidence: { leakId: id },
      };
      if (isFirst) {
        await this.clusters.note(clusterId, { ...entry, reason: 'leak_resolved' });
        const change = { before: { leakId: id, resolvedAt: null }, after: { leakId: id, resolvedAt, reason } };
        const subject = auditSubjectOf({ id: clusterId, name, tenant });
        await this.audit.record(caller, { ...subject, action: 'resolve_leak', ...change });
      } else if (reason && resolvedBy !== caller.name) {
        // A second person was too late, but what they wrote is still worth keeping.
        await this.clusters.note(clusterId, { ...entry, reason: 'leak_commented' });
      }
      return { ...leak, alreadyResolved: !isFirst };
    });
  }
}

export function requireAccount({ account, namespace, credentialsBinding }: StoredLeak): void {
  if (account !== null) return;
  const message = credentialsBinding
    ? `No cloud account has the binding ${namespace}/${credentialsBinding}. An admin can store one under /v1/admin/cloud-accounts.`
    : 'The Shoot had no credentials binding, so no cloud account can be checked for it.';
  throw DomainError.conflict('no_cloud_account', message);
}
