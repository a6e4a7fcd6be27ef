import type { JobResult, QueueName, Subject } from '@app/queue';
import type { LeasedTable } from '@app/store';
import type { Lease } from './lease.js';

export interface RunResult extends JobResult {
  /** Claims again at once, for a subject that may have more to do. */
  again?: boolean;
  /** Brings the next sweep forward, for a due time that the last sweep could not know of. */
  sweepInSeconds?: number;
}

/** A kind of background work: leased rows with a due time. The runner serves every provider that extends this class. */
export abstract class Job<Claim> {
  /** For the log, as in "The sweep for passes is failing". */
  abstract readonly name: string;
  abstract readonly queues: QueueName[];
  /** Jobs at once on each queue of one worker. */
  abstract readonly concurrency: number;
  abstract readonly table: LeasedTable<Claim>;
  readonly sweepSeconds: number = 1;

  /** What the sweep should wake. Every worker asks, so it must be safe to repeat. */
  abstract due(queue: QueueName): Promise<Subject[]>;

  /** Does the work, and gives the lease up. If it throws, the lease runs out and the row is due again. */
  abstract run(claim: Claim, lease: Lease): Promise<RunResult>;

  claim(lease: Lease): Promise<Claim | null> {
    return this.table.claim(lease);
  }

  /** The runner starts on this kind once this resolves. */
  ready?(): Promise<unknown>;

  /** Makes rows due before each sweep. It may give the seconds until the next row comes due. */
  prepareSweep?(): Promise<number | null | void>;
}
