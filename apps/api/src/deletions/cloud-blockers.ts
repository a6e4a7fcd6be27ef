import { once } from 'node:events';
import { type CloudAccount, type Findings, findResources, locate, type ShootLocation } from '@app/cloud';
import type { Blocker, Diagnosis } from '@app/contract';
import { type Cluster, errorCodesOf, factsOf, type Shoot } from '@app/lifecycle';
import { CloudAccountRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

const MAX_BLOCKERS = 50;
const NAMED_IN_ADVICE = 5;
const SEARCH_TIMEOUT_MS = 60_000;

/** Finds what keeps Gardener from deleting a cluster's network. */
@Injectable()
export class CloudBlockers {
  /** A search goes on after a diagnosis has stopped waiting for it, so the next diagnosis gets its result. */
  private readonly searches = new LRUCache<string, Findings, [CloudAccount, ShootLocation]>({
    max: 20,
    ttl: 10_000,
    ignoreFetchAbort: true,
    fetchMethod: (_id, _stale, { context }) => findResources(...context, AbortSignal.timeout(SEARCH_TIMEOUT_MS)),
  });

  constructor(private readonly accounts: CloudAccountRepository) {}

  async of(cluster: Cluster, shoot: Shoot, deadline: AbortSignal): Promise<Blocker[]> {
    if (!cluster.deletion || !errorCodesOf(shoot).includes('ERR_INFRA_DEPENDENCIES')) return [];
    const facts = factsOf(shoot);
    const location = locate(facts);
    const account = await this.accounts.matching(cluster.namespace, facts.credentialsBinding);
    if (!account || !location) return [];

    const search = this.searches.fetch(cluster.id, { context: [account, location] });
    const findings = await Promise.race([search, deadline.aborted ? null : once(deadline, 'abort').then(() => null)]);
    if (!findings) return [unreachable('The cloud account is still being read. Ask again in a few seconds.')];
    const foreign = findings.resources.filter(({ ownership }) => ownership === 'foreign').slice(0, MAX_BLOCKERS);
    const blockers = foreign.map(({ type, id, name }) => ({
      type: 'cloud_resource',
      message: `The ${type.replaceAll('_', ' ')} ${id}${name ? ` (${name})` : ''} is in the cluster's network, but it is not the cluster's. If its owner agrees, remove it and retry the deletion. Then nothing leaks.`,
      resource: { type, id },
    }));
    return findings.error ? [...blockers, unreachable(findings.error)] : blockers;
  }
}

/** Gardener's own words say only that something is in the way. This says what, and that force is not needed. */
export function adviseRemoval(diagnosis: Diagnosis): Diagnosis {
  const ids = diagnosis.blockers.flatMap(({ resource }) => resource?.id ?? []);
  if (ids.length === 0) return diagnosis;
  const named =
    ids.length > NAMED_IN_ADVICE ? `${ids.slice(0, NAMED_IN_ADVICE).join(', ')} and the others` : ids.join(', ');
  const detail = `Remove ${named} from the cluster's network, and then retry the deletion. Nothing leaks that way.`;
  const actions = diagnosis.actions.map((each) => (each.action === 'retry' ? { ...each, detail } : each));
  return { ...diagnosis, summary: `${diagnosis.summary} ${detail}`, actions };
}

function unreachable(cause: string): Blocker {
  return { type: 'cloud_unreachable', message: `shootkeeper cannot tell what is in the cluster's network. ${cause}` };
}
