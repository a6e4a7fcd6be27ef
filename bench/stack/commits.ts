import { EventEmitter, once } from 'node:events';
import type { Stack } from './stack.js';

/** Resolves with the time, on the clock of `performance.now()`, at which a move to this state has committed. */
type NextMove = (clusterId: string, state: string) => Promise<number>;

/** A transition's own `at` is from before its commit, so PostgreSQL is made to announce each while `work` runs. */
export async function watchingCommits<T>({ db }: Stack, work: (nextMove: NextMove) => Promise<T>) {
  const moves = new EventEmitter().setMaxListeners(0);
  const client = await db.connect();
  try {
    client.on('notification', ({ payload }) => moves.emit(String(payload), performance.now()));
    await client.query(`
      CREATE FUNCTION announce() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN PERFORM pg_notify('moves', NEW.cluster_id || NEW.to_state); RETURN NULL; END $$;
      CREATE TRIGGER announce AFTER INSERT ON transitions FOR EACH ROW EXECUTE FUNCTION announce();
      LISTEN moves`);
    return await work(async (id, state) => (await once(moves, id + state, { signal: AbortSignal.timeout(60_000) }))[0]);
  } finally {
    await client.query('DROP FUNCTION announce CASCADE').finally(() => client.release(true));
  }
}
