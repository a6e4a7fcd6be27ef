import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { report } from './run.mjs';

/**
 * Does the work while no other launcher works on the same folder.
 * The lock is a listening socket, so it goes with its holder however that ends.
 */
export async function withLock(folder, work) {
  const name = `shootkeeper-setup-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}`;
  const address = process.platform === 'linux' ? `\0${name}` : `/tmp/${name}`;
  let lock = await tryLock(address);
  if (!lock) report(`Waiting for another run that is setting up ${folder} ...`);
  while (!lock) {
    await sleep(500);
    lock = await tryLock(address);
  }
  try {
    return await work();
  } finally {
    lock.close();
  }
}

async function tryLock(address) {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen(address), 'listening');
    return server;
  } catch (error) {
    if (error.code !== 'EADDRINUSE') throw error;
    if (address.startsWith('/')) await removeIfAbandoned(address);
  }
}

async function removeIfAbandoned(path) {
  const socket = connect(path);
  await once(socket, 'connect').catch(() => rmSync(path, { force: true }));
  socket.destroy();
}
