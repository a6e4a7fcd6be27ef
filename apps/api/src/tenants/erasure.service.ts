import { setTimeout as sleep } from 'node:timers/promises';
import { DomainError } from '@app/commands';
import type { EraseRequest, Erasure, Principal } from '@app/contract';
import { AuditRepository, ErasureRepository, type ClusterCounts } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Batches, type BatchKey } from '../idempotency/batches.js';

/** A cluster that has just been closed, or whose leak has just been resolved, has one more pass to come. */
const SETTLE_CHECKS = 20;
const SETTLE_CHECK_MS = 250;

function obstacleOf({ live, leaking, unsettled }: ClusterCounts): string | null {
  if (live > 0) return `${live} of its clusters are live. Delete or release them first.`;
  if (leaking > 0) return `${leaking} of its clusters have an open leak. Clean up and resolve those first.`;
  if (unsettled > 0)
    return `${unsettled} of its clusters still wait for a last pass, or for a check of their cloud account. Try again later.`;
  return null;
}

@Injectable()
export class ErasureService {
  constructor(
    private readonly erasures: ErasureRepository,
    private readonly audit: AuditRepository,
    private readonly batches: Batches,
  ) {}

  /** Each batch is one transaction with its audit entry. If the request breaks off, a repeat erases the rest. */
  async erase(caller: Principal, tenant: string, { reason, dryRun }: EraseRequest, key: BatchKey): Promise<Erasure> {
    const { closed } = await this.countOrRefuse(tenant);
    if (dryRun) return { tenant, dryRun, clusters: closed };
    for (let clusters = 0; ;) {
      const erased = await this.batches.once(key, `from ${clusters}`, () => this.eraseBatch(caller, tenant, reason));
      if (erased === 0) return { tenant, dryRun, clusters };
      clusters += erased;
    }
  }

  private async eraseBatch(caller: Principal, tenant: string, reason: string): Promise<number> {
    const clusterIds = await this.erasures.eraseOfTenant(tenant);
    if (clusterIds.length === 0) return 0;
    await this.erasures.forgetAnswersTo(tenant);
    const change = { before: { clusterIds }, after: { clusterIds: [], reason } };
    await this.audit.record(caller, { kind: 'tenant', name: tenant, action: 'erase', tenant, ...change });
    return clusterIds.length;
  }

  private async countOrRefuse(tenant: string): Promise<ClusterCounts> {
    for (let check = 1; ; check++) {
      const counts = await this.erasures.countsOf(tenant);
      const obstacle = obstacleOf(counts);
      if (obstacle === null) return counts;
      if (counts.live > 0 || counts.leaking > 0 || check === SETTLE_CHECKS) {
        throw DomainError.conflict('in_use', `Cannot erase the tenant ${tenant}. ${obstacle}`);
      }
      await sleep(SETTLE_CHECK_MS);
    }
  }
}
