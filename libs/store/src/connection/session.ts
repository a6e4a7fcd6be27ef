import type { Socket } from 'node:net';
import pg from 'pg';
import type { DatabaseUrl } from './database-url.js';
import { READ_ONLY_TRANSACTION } from './faults.js';

/**
 * Prisma names a schema in every statement. It is given this one, which each session takes out again, so that models,
 * raw SQL and triggers all find their tables in the same way: by `search_path`.
 */
export const PLACEHOLDER_SCHEMA = 'on_the_search_path';

/** In milliseconds. With 0, the server's own setting applies. */
export interface Timeouts {
  statement_timeout: number;
  idle_in_transaction_session_timeout: number;
}

/** The server announces these at the start of a session, and whenever they change. */
const READ_ONLY_SETTINGS = ['in_hot_standby', 'default_transaction_read_only'];

/** One connection. It runs in UTC, since Prisma misreads times in any other zone. */
export class Session extends pg.Client {
  readonly openedAt = performance.now();
  private readonly readOnlySigns = new Set<string>();
  private readonly begin: string;

  constructor(
    readonly server: string,
    url: DatabaseUrl,
    timeouts: Timeouts,
    config: pg.ClientConfig,
  ) {
    // A pooler refuses settings at the start of a session, and would hand later ones to its other clients.
    super({
      ...config,
      ...(url.isPooled ? {} : timeouts),
      connectionString: `${server}?${(url.isPooled ? url.parameters : withStartUpOptions(url)).toString()}`,
    });
    this.begin = url.isPooled ? beginWithSettings(url, timeouts) : 'BEGIN';
    this.connection.on('parameterStatus', (status: { parameterName: string; parameterValue: string }) => {
      if (!READ_ONLY_SETTINGS.includes(status.parameterName)) return;
      this.readOnlySigns[status.parameterValue === 'on' ? 'add' : 'delete'](status.parameterName);
    });
    // A pooler does not pass those announcements on to all its clients.
    this.connection.on('errorMessage', ({ code }: pg.DatabaseError) => {
      if (code === READ_ONLY_TRANSACTION) this.readOnlySigns.add('a refused write');
    });
    // Whoever uses a broken connection gets the error; an event with no listener would end the process.
    this.on('error', () => {});
  }

  get isReadOnly(): boolean {
    return this.readOnlySigns.size > 0;
  }

  get socket(): Socket {
    return this.connection.stream as Socket;
  }

  override query = ((statement: string | pg.QueryConfig, values?: unknown[]) => {
    const config = typeof statement === 'string' ? { text: statement } : statement;
    const text = config.text === 'BEGIN' ? this.begin : config.text.replaceAll(`"${PLACEHOLDER_SCHEMA}".`, '');
    // pg's own promise is settled by a closure that V8 allocates as long-lived. Every statement and its rows would then
    // stay until the next full garbage collection.
    return new Promise((resolve, reject) =>
      super.query({ values, ...config, text }, (error, result) => (error ? reject(error) : resolve(result))),
    );
  }) as pg.Client['query'];
}

function withStartUpOptions({ parameters, schema }: DatabaseUrl): URLSearchParams {
  const searchPath = schema && `-c search_path=${pg.escapeIdentifier(schema).replace(/[\\\s]/g, '\\$&')}`;
  // The URL's own `options` would replace ours, so the two are joined there.
  const joined = new URLSearchParams(parameters);
  joined.set('options', [parameters.get('options'), '-c TimeZone=UTC', searchPath].filter(Boolean).join(' '));
  return joined;
}

function beginWithSettings({ schema }: DatabaseUrl, timeouts: Timeouts): string {
  const settings = { TimeZone: `'UTC'`, search_path: schema && pg.escapeIdentifier(schema), ...timeouts };
  const given = Object.entries(settings).filter(([, value]) => value);
  return ['BEGIN', ...given.map(([name, value]) => `SET LOCAL ${name} = ${value}`)].join('; ');
}
