import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { System } from '../../support/index.js';

const POLL_MS = 200;
const RETRY_MS = 300;
/** Well over the two minutes in which a silent watch must be noticed. */
const OUTCOME_LIMIT_MS = 240_000;

export interface Status {
  state: string;
  operation: string | null;
  attention: string | null;
}

/** An accepted request was not carried out. */
export class Lost extends Error {}

/** The caller in a soak. It repeats a request until an api accepts it, and waits for outcomes. */
export class Platform {
  accepted = 0;
  databaseRestores = 0;
  /** For looking on. It reconnects after an outage. */
  readonly database: pg.Pool;
  private sending = 0;
  private requests = 0;
  private gate?: Promise<void>;
  private readonly waiting = new Set<{ id: string; take(status?: Status): void }>();

  constructor(
    readonly system: System,
    private readonly signal: AbortSignal,
  ) {
    this.database = new pg.Pool({ connectionString: system.database.url, max: 2 });
    this.database.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
    void this.poll();
  }

  async send(method: string, path: string, body?: object): Promise<{ id: string }> {
    const headers = { 'idempotency-key': randomUUID() };
    const deadline = performance.now() + OUTCOME_LIMIT_MS;
    while (performance.now() < deadline) {
      while (this.gate) await this.gate;
      this.signal.throwIfAborted();
      const api = this.system.clientOf(this.system.apis[this.requests++ % this.system.apis.length]);
      this.sending += 1;
      const reply = await api.request(method, path, { body, headers }).catch(() => undefined);
      this.sending -= 1;
      if (reply?.status === 202) {
        this.accepted += 1;
        return reply.body;
      }
      if (reply && reply.status !== 503) {
        throw new Error(`${method} ${path} got ${reply.status}: ${JSON.stringify(reply.body)}`);
      }
      await sleep(RETRY_MS);
    }
    throw new Error(`No api would take ${method} ${path}`);
  }

  until(id: string, outcome: string, isReached: (status: Status) => boolean) {
    const deadline = performance.now() + OUTCOME_LIMIT_MS;
    return new Promise<Status>((resolve, reject) => {
      const waiter = {
        id,
        take: (status?: Status) => {
          if (status && isReached(status)) resolve(status);
          else if (performance.now() < deadline && !this.signal.aborted) return;
          else reject(new Lost(`cluster ${id} never became ${outcome}: it is ${JSON.stringify(status)}`));
          this.waiting.delete(waiter);
        },
      };
      this.waiting.add(waiter);
      if (this.signal.aborted) waiter.take();
    });
  }

  /** Sends nothing and learns nothing during `work`, so that a backup taken then holds every accepted request. */
  async standingStill(work: () => Promise<unknown>) {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.gate = promise;
    try {
      while (this.sending > 0) await sleep(20);
      await work();
    } finally {
      this.gate = undefined;
      resolve();
    }
  }

  /** One query for all lives, since a thousand of them polling the api would be most of the load. */
  private async poll() {
    const sql = `SELECT id, state, operation->>'status' AS operation, attention_reason AS attention
      FROM clusters WHERE id = ANY ($1)`;
    for (let isLast = false; !isLast; await sleep(POLL_MS)) {
      isLast = this.signal.aborted;
      const waiters = [...this.waiting];
      const { rows } = await this.database.query(sql, [waiters.map(({ id }) => id)]).catch(() => ({ rows: [] }));
      const statuses = new Map<string, Status>(rows.map(({ id, ...status }) => [id, status]));
      if (!this.gate || isLast) for (const { id, take } of waiters) take(statuses.get(id));
    }
  }
}
