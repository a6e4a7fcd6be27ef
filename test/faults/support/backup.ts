// The backup and restore procedure of docs/reliability.md. The two commands are read from that page.
import { readFileSync } from 'node:fs';
import pg from 'pg';
import { runProgram } from '../../../apps/devstack/src/programs/index.js';
import { bodyOf, eventually, scratchDir, type System } from '../../support/index.js';

const page = readFileSync(new URL('../../../docs/reliability.md', import.meta.url), 'utf8');

function runDocumented(program: 'pg_dump' | 'pg_restore', system: System, cwd: string) {
  const command = page.split('\n').find((line) => line.trim().startsWith(`${program} `));
  if (!command) throw new Error(`docs/reliability.md shows no ${program} command.`);
  return runProgram({ name: program, command: 'sh', args: ['-c', command], cwd, env: system.env });
}

/** Gives the folder that holds the dump. */
export async function backUp(system: System) {
  const folder = await scratchDir();
  await runDocumented('pg_dump', system, folder);
  return folder;
}

/** Goes as far as the review. Gives the last step, which lifts the pause. */
export async function restore(system: System, folder: string, beforeStart?: () => Promise<unknown>) {
  await Promise.all(system.services.map((service) => service.stop()));
  await replaceWithEmptyDatabase(system.database.url);
  await runDocumented('pg_restore', system, folder);
  await beforeStart?.();
  await Promise.all(system.apis.map((api) => api.start()));
  const pause = bodyOf(await system.api.post('/v1/admin/pauses', { scope: 'all', reason: 'restored' }), 201);
  await Promise.all(system.workers.map((worker) => worker.start()));
  await system.waitUntilReady();
  return () => eventually(async () => (await system.api.delete(`/v1/admin/pauses/${pause.id}`)).status < 300);
}

async function replaceWithEmptyDatabase(url: string) {
  const name = new URL(url).pathname.slice(1);
  const client = new pg.Client({ connectionString: new URL('postgres', url).href });
  await client.connect();
  try {
    await client.query(`DROP DATABASE ${name} WITH (FORCE)`);
    await client.query(`CREATE DATABASE ${name}`);
  } finally {
    await client.end();
  }
}
