import { once } from 'node:events';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { freePort, LOOPBACK } from './ports.js';
import { Program, type ProgramOptions } from './program.js';

export interface RedisOptions extends Pick<ProgramOptions, 'logFile' | 'onCrash'> {
  port?: number;
}

/** Keeps nothing on disk, so it comes back empty: Redis only ever holds wake-ups. */
export class Redis extends Program {
  readonly url: string;

  constructor(
    readonly port: number,
    { logFile, onCrash }: RedisOptions,
  ) {
    const settings = {
      port,
      bind: LOOPBACK,
      save: '',
      dbfilename: `shootkeeper-never-written-${port}.rdb`,
      'maxmemory-policy': 'noeviction',
    };
    super({
      name: 'Redis',
      command: 'redis-server',
      args: Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
      cwd: tmpdir(),
      logFile,
      onCrash,
      ready: () => answersPing(port),
    });
    this.url = `redis://${LOOPBACK}:${port}`;
  }
}

export async function startRedis(options: RedisOptions = {}): Promise<Redis> {
  const redis = new Redis(options.port ?? (await freePort()), options);
  await redis.start();
  return redis;
}

async function answersPing(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  try {
    socket.write('PING\r\n');
    const reply = await once(socket, 'data', { signal: AbortSignal.timeout(5_000) });
    return String(reply[0]).startsWith('+PONG');
  } finally {
    socket.destroy();
  }
}
