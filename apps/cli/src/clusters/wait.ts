import { type Client, type Cluster, type Operation, waitForOperation } from '@app/client';
import { Refusal } from '../errors.js';
import { Progress } from '../terminal/progress.js';
import { oneLine, tell } from '../terminal/text.js';
import { readCluster } from './find.js';

export interface Waiting {
  deadline?: AbortSignal;
  /** Ends the wait although the operation runs on, as a deletion does all through retention. */
  isFarEnough?: (cluster: Cluster) => boolean;
  /** The request answers the cluster's attention, so that attention's advice is not given again. */
  answersAttention?: boolean;
}

/** Follows the cluster's operation, and gives the cluster afterwards. Throws unless it succeeds. */
export async function waitFor(client: Client, cluster: Cluster, waiting: Waiting): Promise<Cluster> {
  const { deadline, isFarEnough, answersAttention } = waiting;
  const { id, name, operation } = cluster;
  // A request that changed nothing answers with an earlier operation.
  if (!operation || operation.finishedAt !== null || isFarEnough?.(cluster)) return cluster;

  const stop = new AbortController();
  const signal = deadline ? AbortSignal.any([deadline, stop.signal]) : stop.signal;
  const report = new Report(answersAttention ? cluster.attention?.reason : undefined);
  let latest = cluster;
  let looking: Promise<void> | undefined;
  // The operation alone tells neither the state nor whether a person is needed.
  const look = async (): Promise<void> => {
    latest = await readCluster(client, id, signal).catch(() => latest);
    looking = undefined;
    if (isFarEnough?.(latest)) stop.abort();
    else if (!signal.aborted) report.on(latest);
  };

  report.on(cluster);
  try {
    const ended = await waitForOperation(client, operation.id, { signal, onProgress: () => void (looking ??= look()) });
    if (ended.status !== 'succeeded') throw failureOf(ended, id);
    return await readCluster(client, id);
  } catch (error) {
    if (error !== signal.reason) throw error;
    if (stop.signal.aborted) return latest;
    throw new Refusal(`Timed out with ${name} still ${latest.state}. The work goes on: \`shootkeeper get ${id}\`.`);
  } finally {
    stop.abort();
    report.progress.clear();
  }
}

function failureOf({ type, status, error }: Operation, clusterId: string): Refusal {
  const codes = error?.codes.length ? ` (${error.codes.join(', ')})` : '';
  const cause = status === 'superseded' ? 'was superseded by a later request' : `failed: ${error?.message}${codes}`;
  return new Refusal(`${oneLine(`The ${type} ${cause}`)}\n\`shootkeeper history ${clusterId}\` shows what happened.`);
}

class Report {
  readonly progress = new Progress();
  private toldReason?: string;

  constructor(private readonly answeredReason?: string) {}

  on({ name, state, operation, attention, shoot }: Cluster): void {
    if (attention && attention.reason !== this.toldReason) {
      this.progress.clear();
      const news =
        attention.reason === this.answeredReason
          ? `${name} keeps its attention (${attention.reason}) until the deletion gets further.`
          : `${name} needs attention (${attention.reason}): ${attention.advice}`;
      tell(`${oneLine(news)}\nThe command keeps waiting. Ctrl-C stops the wait, and not the work.`);
    }
    this.toldReason = attention?.reason;
    if (!operation || operation.finishedAt !== null) return;
    const stage = shoot?.lastOperation?.state === 'Succeeded' ? undefined : shoot?.lastOperation?.description;
    const detail = operation.error?.message ?? stage;
    this.progress.update(`${name}: ${state} ${operation.progress}%${detail ? `  ${detail}` : ''}`);
  }
}
