import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, type Schemas, unwrap } from '@app/client';
import { wholeList } from '../api/lists.js';
import type { ChangeOptions } from '../clusters/outcome.js';
import { Refusal } from '../errors.js';
import { show } from '../terminal/output.js';
import { Progress } from '../terminal/progress.js';
import { describeRollout, progressOf, type Rollout, describeStatus } from './describe.js';

const POLL_MS = 1000;

export function readRollout(client: Client, id: string): Promise<Rollout> {
  return unwrap(client.GET('/v1/admin/rollouts/{id}', { params: { path: { id } } }));
}

/** A paused rollout is waited for, since someone will resume or cancel it. */
async function follow(client: Client, first: Rollout, timeoutSeconds = Infinity): Promise<Rollout> {
  const deadline = performance.now() + timeoutSeconds * 1000;
  const progress = new Progress();
  let rollout = first;
  try {
    while (rollout.status === 'running' || rollout.status === 'paused') {
      progress.update(`${rollout.status}: ${progressOf(rollout)}`);
      if (performance.now() >= deadline)
        throw new Refusal(`Timed out, and the work goes on. ${describeStatus(rollout)}`);
      await sleep(POLL_MS);
      rollout = await readRollout(client, rollout.id);
    }
    return rollout;
  } finally {
    progress.clear();
  }
}

/** Waits if asked to, and prints the rollout. It fails for a halted one, and for one that was waited for and cancelled. */
export async function showRollout(client: Client, first: Rollout, options: ChangeOptions): Promise<void> {
  const rollout = options.wait ? await follow(client, first, options.timeout) : first;
  const { id, status } = rollout;
  const { items } = await wholeList(client, '/v1/admin/rollouts/{id}/clusters', { path: { id } });
  const isNotable = (item: Schemas['RolloutCluster']): boolean =>
    item.status === 'running' || (item.reason !== null && item.reason !== 'cancelled');
  const shown = options.output === 'wide' ? items : items.filter(isNotable);
  await show({ ...rollout, clusters: items }, options, () => describeRollout(rollout, shown));
  if (status === 'halted') {
    const next = `Fix the cause, then run \`shootkeeper rollout resume ${id}\` or \`shootkeeper rollout cancel ${id}\`.`;
    throw new Refusal(`${describeStatus(rollout)} ${next}`);
  }
  if (status === 'cancelled' && options.wait) throw new Refusal(describeStatus(rollout));
}
