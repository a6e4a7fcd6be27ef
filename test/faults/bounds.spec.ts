import { Agent, get, request } from 'node:http';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { LIMITS } from '@app/contract';
import { workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { clientEnv, outputOf, shootkeeper } from '../cli/shootkeeper.js';
import { listen } from '../events/clients.js';
import { bodyOf, eventually, startSystem, type System } from '../support/index.js';
import { TEST_TIMEOUT_MS } from './support/observe.js';

// No worker runs, so nothing is written to the garden and edits pile up. An api that passes its cap ends, and fails `stop`.
let system: System;
beforeAll(async () => {
  system = await startSystem({ workers: 0, progressWrites: 0, env: { NODE_OPTIONS: '--max-old-space-size=256' } });
}, TEST_TIMEOUT_MS);
afterAll(() => system?.stop());

const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const longLabels = (round: number, value: string | null) =>
  Object.fromEntries(range(500).map((index) => [`${'a'.repeat(200)}.example/r${round}-${index}`, value]));
const textOf = async (path: string) =>
  (await fetch(system.api.url + path, { headers: { authorization: `Bearer ${system.token}` } })).text();

/** Resolves once the answer has begun, and reads none of it. */
async function stall(path: string, headers = {}) {
  const sent = get(system.api.url + path, {
    agent: false,
    headers: { authorization: `Bearer ${system.token}`, ...headers },
  });
  const [response] = await once(sent, 'response');
  return response.on('error', () => {});
}

describe('large clusters', () => {
  const LIST = '/v1/clusters?tenant=large';
  let ids: string[];
  beforeAll(async () => {
    const large = { tenant: 'large', spec: { ...workerlessSpec(), notes: 'é'.repeat(300_000) } };
    ids = (await Promise.all(range(40).map(() => system.createCluster(large)))).map(({ id }) => id);
  }, TEST_TIMEOUT_MS);

  it('are listed in pages that are cut short by bytes, each once, also by the command', async () => {
    const page = await textOf(`${LIST}&limit=1000`);
    expect(Buffer.byteLength(page)).toBeLessThan(LIMITS.pageBytes + 1000);
    expect(JSON.parse(page).next).not.toBeNull();
    expect((await system.api.listAll(LIST)).map(({ id }) => id).sort()).toEqual(ids.toSorted());
    const table = await outputOf(shootkeeper('list --tenant large', { env: clientEnv(system) }));
    expect(table.trim().split('\n')).toHaveLength(41);
  });

  it(
    'are served to a crowd, while others ask for them and read nothing',
    async () => {
      const stalled = await Promise.all(range(60).map(() => stall(`${LIST}&limit=1000`)));
      const statuses = await Promise.all(
        range(400).map(async (index) => (await system.api.get(`/v1/clusters/${ids[index % 40]}`)).status),
      );
      expect(new Set(statuses)).toEqual(new Set([200]));
      stalled.forEach((response) => response.destroy());
    },
    TEST_TIMEOUT_MS,
  );

  it('cannot be built past the limit patch by patch, but may change if 0.1.0 stored them so', async () => {
    const patch = (spec: object) => system.api.patch(`/v1/clusters/${ids[0]}`, { spec });
    bodyOf(await patch({ second: 'x'.repeat(900_000) }), 202);
    expect(bodyOf(await patch({ third: 'x'.repeat(900_000) }), 422).detail).toContain(
      `at most ${LIMITS.specBytes} bytes`,
    );

    await system.database.query(
      `UPDATE clusters SET spec = (spec::jsonb || jsonb_build_object('old', repeat('x', 9000000)))::json WHERE id = $1`,
      [ids[0]],
    );
    expect((await system.api.listAll(LIST)).find(({ id }) => id === ids[0]).spec.old).toHaveLength(9_000_000);
    bodyOf(await patch({ second: null }), 202);
    bodyOf(await patch({ more: 1 }), 422);
    await system.deleteCluster(ids[0]!);
  });
});

/** It takes 4 MB once it is parsed. */
const manifest = JSON.stringify({ kind: 'Shoot', metadata: { finalizers: Array(500_000).fill(1) } });

it('refuses a crowd of bodies that each hold a flood of faults, sent whole or in chunks', async () => {
  const send = async (index: number) => {
    const body = index % 2 ? manifest : new Blob([manifest]).stream();
    const headers = { authorization: `Bearer ${system.token}`, 'content-type': 'application/json' };
    return (
      await (await fetch(`${system.api.url}/v1/clusters`, { method: 'POST', headers, body, duplex: 'half' })).json()
    ).detail;
  };
  expect(new Set(await Promise.all(range(40).map(send)))).toEqual(
    new Set(['metadata.finalizers: must have at most 10000 entries']),
  );
});

it('keeps no body for a connection that stays open after its answer', async () => {
  const agents = range(70).map(() => new Agent({ keepAlive: true }));
  const headers = { authorization: `Bearer ${system.token}`, 'content-type': 'application/json' };
  for (const agent of agents) {
    const sent = request(`${system.api.url}/v1/clusters`, { method: 'POST', headers, agent }).end(manifest);
    expect(await text((await once(sent, 'response'))[0])).toContain('at most 10000 entries');
  }
  agents.forEach((agent) => agent.destroy());
});

it('keeps the row and each step of the history small while labels are replaced again and again', async () => {
  const { id } = await system.createCluster({ labels: longLabels(0, '') });
  await system.database.query(`UPDATE clusters SET work = jsonb_set(work, '{createAttempts}', '1') WHERE id = $1`, [
    id,
  ]);
  const sizes = [];
  for (const round of range(12)) {
    bodyOf(
      await system.api.patch(`/v1/clusters/${id}`, {
        labels: { ...longLabels(round, null), ...longLabels(round + 1, '') },
      }),
      202,
    );
    sizes.push((await system.database.query('SELECT length(work::text) FROM clusters WHERE id = $1', [id]))[0].length);
  }
  expect(sizes.at(-1)).toBeLessThan(sizes[5] * 1.05);
  const { message, evidence } = (await system.transitions(id)).at(-1)!;
  expect([message, evidence.truncated]).toEqual(['An update of 1000 fields was requested.', true]);
  expect(JSON.stringify(evidence).length).toBeLessThan(LIMITS.evidenceBytes);
});

it(
  'lists and streams the large history that 0.1.0 stored, whole, beside streams that do not read',
  async () => {
    const { id } = await system.createCluster();
    const { eventId } = bodyOf(await system.api.get('/v1/clusters?name=none'), 200);
    await system.database.query(
      `INSERT INTO transitions (cluster_id, tenant, at, from_state, to_state, reason, message, actor, evidence)
     SELECT $1, 'default', now(), 'pending', 'pending', 'update_requested', n, 'admin', jsonb_build_object('paths', repeat('x', 270000))
     FROM generate_series(1, 90) n`,
      [id],
    );
    const stalled = await Promise.all(range(40).map(() => stall('/v1/events', { 'last-event-id': eventId })));
    expect(Buffer.byteLength(await textOf(`/v1/clusters/${id}/transitions`))).toBeLessThan(LIMITS.pageBytes + 1000);
    const transitions = (await system.transitions(id)).slice(1);
    expect(transitions.map(({ evidence }) => String(evidence.paths).length)).toEqual(Array(90).fill(270_000));
    const stream = await listen(`${system.api.url}/v1/events`, system.token, eventId);
    await eventually(() => stream.events.length === 90).finally(stream.close);
    expect(stream.messages()).toEqual(transitions.map(({ message }) => message));
    stalled.forEach((response) => response.destroy());
  },
  TEST_TIMEOUT_MS,
);

it(
  'takes 300 patches of one cluster at once, and loses none',
  async () => {
    const { id } = await system.createCluster();
    await Promise.all(
      range(300).map(async (index) =>
        bodyOf(await system.api.patch(`/v1/clusters/${id}`, { labels: { [`k${index}`]: '' } }), 202),
      ),
    );
    expect(Object.keys((await system.cluster(id)).labels)).toHaveLength(300);
  },
  TEST_TIMEOUT_MS,
);

it(
  'adopts large Shoots in several requests, which the command sends by itself',
  async () => {
    const spec = { ...workerlessSpec(), monitoring: { notes: 'x'.repeat(900_000) } };
    const names = range(21).map((index) => `big${index}`);
    for (const name of names) await system.garden.admin.createShoot({ name, spec });
    const request = { shoots: names.map((name) => ({ name })), dryRun: true };
    const { items } = bodyOf(await system.api.post('/v1/admin/adoptions', request), 200);
    expect(items.flatMap(({ error }) => error?.code ?? [])).toEqual(['batch_too_large', 'batch_too_large']);
    await outputOf(shootkeeper('adopt --all --tenant old --yes', { env: clientEnv(system) }));
    expect(await system.database.query(`SELECT FROM clusters WHERE tenant = 'old'`)).toHaveLength(21);
  },
  TEST_TIMEOUT_MS,
);
