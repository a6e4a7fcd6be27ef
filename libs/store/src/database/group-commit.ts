import { Batches, type Pace } from '@app/turns';
import { Prisma } from '../generated/client.js';
import type { Database } from './database.js';
import { isDatabaseUnavailable } from './unavailable.js';

/** A pass may wait for others to share its statement and its commit. A request, whose caller waits, goes at once. */
export const PACE_OF_PASSES: Pace = { msPerCall: 25, maxMs: 100, enough: 12 };
const DEADLOCK = '40P01';
const ALONE = Symbol('alone');

/** Makes the writes, to none but the clusters `ids`. It gives null for a write that it did not make. */
type Writer<Write, Result> = (writes: [Write, ...Write[]], ids: Prisma.Sql) => Promise<(Result | null)[]>;

/**
 * Makes concurrent writes to different clusters together. Updates wait for no locked row, and one cluster cannot fail the
 * others: a write that was left out or rolled back is then tried alone.
 */
export class GroupCommit<Write extends { id: string }, Result> {
  private readonly batches: Batches<Write, Result | null | typeof ALONE>;

  constructor(
    private readonly db: Database,
    private readonly writer: Writer<Write, Result>,
    pace?: Pace,
  ) {
    this.batches = new Batches((writes) => this.together(writes), pace);
  }

  /** Resolves once the write has committed or, in a transaction, has been made. Only writes of one lane are joined. */
  async run(write: Write, lane?: string): Promise<Result | null> {
    const result = this.db.inTransaction ? ALONE : await this.batches.add(write, lane);
    return result === ALONE ? this.alone(write) : result;
  }

  private async alone(write: Write): Promise<Result | null> {
    const [result = null] = await this.writer([write], Prisma.sql`ARRAY[${write.id}::uuid]`);
    return result;
  }

  private async together(writes: [Write, ...Write[]]): Promise<(Result | null | typeof ALONE)[]> {
    if (writes.length === 1) return [await this.alone(writes[0])];
    // The subquery hides the number of ids, for which PostgreSQL would plan the statement again each time.
    const ids = Prisma.sql`(SELECT ${writes.map(({ id }) => id)}::uuid[])::uuid[]`;
    const unlocked = Prisma.sql`ARRAY(SELECT id FROM clusters WHERE id = ANY (${ids}) FOR NO KEY UPDATE SKIP LOCKED)`;
    try {
      return (await this.writer(writes, unlocked)).map((result) => result ?? ALONE);
    } catch (error) {
      if (isDatabaseUnavailable(error) && (error as { code?: unknown }).code !== DEADLOCK) throw error;
      return writes.map(() => ALONE);
    }
  }
}
