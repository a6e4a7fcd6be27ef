import type { Client, Cluster } from '@app/client';
import { tryEach } from '../api/explain.js';
import { type Output, show } from '../terminal/output.js';
import { warn } from '../terminal/text.js';
import { moment } from '../terminal/time.js';
import { fullName } from './find.js';
import { waitFor, type Waiting } from './wait.js';

export interface ChangeOptions extends Output {
  wait?: boolean;
  /** In seconds, for all the clusters together. */
  timeout?: number;
}

interface Outcome extends Omit<Waiting, 'deadline'> {
  /** How many the command was given: for one it prints the cluster, for more a list. */
  asked?: number;
  describe?: (cluster: Cluster) => string;
  /** Picks the cluster's warnings that concern this command, by their field. */
  warnsOf?: (path: string) => boolean;
}

/** The longest delay that a timer takes. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** The end of every command that changes clusters: waits if asked to, then prints how they stand. */
export async function showOutcome(
  client: Client,
  accepted: Cluster[],
  options: ChangeOptions,
  { asked = 1, describe = describeState, warnsOf = () => false, ...waiting }: Outcome = {},
): Promise<void> {
  const { wait, timeout } = options;
  const deadline = timeout ? AbortSignal.timeout(Math.min(timeout * 1000, MAX_TIMEOUT_MS)) : undefined;
  const items = wait
    ? await tryEach(accepted, fullName, (cluster) => waitFor(client, cluster, { ...waiting, deadline }))
    : accepted;
  for (const cluster of items) {
    for (const { path, message } of cluster.warnings ?? []) {
      if (warnsOf(path)) warn([fullName(cluster), path, message].filter(Boolean).join(': '));
    }
  }
  await show(asked === 1 ? items[0] : { items }, options, () => items.map(describe).join('\n'));
}

/** Sends one request for each cluster, and shows the outcome of those that are accepted. */
export async function changeEach(
  client: Client,
  clusters: Cluster[],
  options: ChangeOptions,
  { send, ...outcome }: Omit<Outcome, 'asked'> & { send: (cluster: Cluster) => Promise<Cluster> },
): Promise<void> {
  await showOutcome(client, await tryEach(clusters, fullName, send), options, { ...outcome, asked: clusters.length });
}

export function describeState(cluster: Cluster): string {
  return `${fullName(cluster)} (${cluster.id}) is ${cluster.state}.${noteOn(cluster)}`;
}

function noteOn({ id, state, deletion }: Cluster): string {
  if (state === 'retiring' || state === 'retained') return ` It can be restored until ${moment(deletion?.purgeAt)}.`;
  if (!deletion?.forcedAt) return '';
  return `\nThe deletion was forced, so cloud resources may be left. An operator sees them with \`shootkeeper leaks show ${id}\`.`;
}
