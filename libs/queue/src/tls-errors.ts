import { subscribe } from 'node:diagnostics_channel';
import { TLSSocket } from 'node:tls';

let listening = false;

/**
 * A TLS socket can report two errors. ioredis listens only for the first, so the second would end the process.
 * No option of ioredis reaches all its sockets, such as those to sentinels, so every new TLS client gets a listener.
 */
export function outliveRepeatedTlsErrors(): void {
  if (listening) return;
  listening = true;
  subscribe('net.client.socket', (message) => {
    const { socket } = message as { socket: unknown };
    if (socket instanceof TLSSocket) socket.on('error', () => {});
  });
}
