import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

// Below the range that the kernel gives to outgoing connections, one of which could
// otherwise take a server's port before it starts or while it restarts.
const FIRST_PORT = 12_000;
const LAST_PORT = 32_000;

/** Rejects if the address cannot be used for any reason other than being taken. */
export function isPortFree(port: number, host: string = LOOPBACK): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const server = createServer();
    server.once('error', (error: NodeJS.ErrnoException) =>
      error.code === 'EADDRINUSE' ? resolve(false) : reject(error),
    );
    server.listen(port, host, () => server.close(() => resolve(true)));
  });
}

/**
 * A port looks free until its server has started, and again while that restarts. Holding the UDP port of the same
 * number tells every process that it is spoken for, is in no server's way, and ends with this process.
 */
export function reservePort(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createSocket('udp4').unref();
    // A machine that forbids UDP does without.
    socket.once('error', (error: NodeJS.ErrnoException) => socket.close(() => resolve(error.code !== 'EADDRINUSE')));
    socket.bind(port, LOOPBACK, () => {
      // A listener would keep its test file in memory for the rest of the run.
      socket.removeAllListeners();
      resolve(true);
    });
  });
}

/** A loopback port that nothing listens on, and that no running process has been given before. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(FIRST_PORT, LAST_PORT);
    if ((await reservePort(port)) && (await isPortFree(port))) return port;
  }
}
