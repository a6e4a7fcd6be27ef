import type { ServerResponse } from 'node:http';
import type { Garden, ShootWatchOptions } from '@app/gardener';
import type { Shoot } from '@app/lifecycle';
import { aShoot, digestOf } from '../../libs/gardener/src/testing/shoots.js';
import { eventually } from '../support/index.js';
import { connect, failure, kubeconfigFor, reply, serve } from './loopback.js';

/** Lists `state.shoots` two to a page, and leaves each watch open for the test to write to. */
async function scriptedGarden(version: number, shoots: Shoot[]) {
  const state = { version, shoots, lists: 0, failSecondPage: false };
  const watches: { from: string | null; response: ServerResponse }[] = [];
  const server = await serve((response, { url: { searchParams: query } }) => {
    if (query.has('watch')) {
      response.flushHeaders();
      return watches.push({ from: query.get('resourceVersion'), response });
    }
    const start = Number(query.get('continue'));
    if (start > 0 && state.failSecondPage) return reply(response, 410, failure('Expired'));
    if (start === 0 && query.get('limit') !== '1') state.lists += 1;
    const metadata = {
      resourceVersion: `${state.version}`,
      continue: start + 2 < state.shoots.length ? `${start + 2}` : '',
    };
    reply(response, 200, { metadata, items: state.shoots.slice(start, start + 2) });
  });
  const nthWatch = async (n: number) => {
    await eventually(() => watches.length >= n, { intervalMs: 20 });
    const { from, response } = watches[n - 1]!;
    return {
      from,
      response,
      send: (type: string, object: object) => response.write(`${JSON.stringify({ type, object })}\n`),
    };
  };
  return { state, server, nthWatch };
}

function watchOf(garden: Garden, options: Partial<ShootWatchOptions> = {}) {
  const seen = { changes: [] as string[], verified: 0, synced: 0 };
  const watch = garden.watchShoots('garden-dev', {
    verify: async () => void (seen.verified += 1),
    digest: digestOf,
    onChange: ({ name, digest, deleted }) => seen.changes.push(`${name} ${deleted ? 'left' : digest}`),
    onSynced: () => (seen.synced += 1),
    ...options,
  });
  return { watch, seen };
}

const three = () => [aShoot('a', 7), aShoot('b', 8), aShoot('c', 9)];

/** A watch that is synced with a, b and c at version 10. */
async function watching(options: Partial<ShootWatchOptions> = {}) {
  const scripted = await scriptedGarden(10, three());
  const { garden, write } = await connect(kubeconfigFor(scripted.server.url));
  const { watch, seen } = watchOf(garden, options);
  const first = await scripted.nthWatch(1);
  return { ...scripted, write, watch, seen, first, listed: seen.changes.splice(0) };
}

it.concurrent('lists every page, then resumes from the last bookmark without listing again', async () => {
  const { first, listed, nthWatch, state, seen } = await watching();
  expect([first.from, listed]).toEqual(['10', ['a testing', 'b testing', 'c testing']]);
  first.send('BOOKMARK', { metadata: { resourceVersion: '42' } });
  first.response.end();
  expect((await nthWatch(2)).from).toBe('42');
  expect([state.lists, seen]).toEqual([1, { changes: [], verified: 2, synced: 1 }]);
});

it.concurrent('reads an event that is split inside a character, and drops one that is cut off', async () => {
  const { first, nthWatch, seen } = await watching();
  const line = Buffer.from(`${JSON.stringify({ type: 'MODIFIED', object: aShoot('a', 11, { purpose: '🌱' }) })}\n`);
  const middle = line.indexOf('🌱') + 2;
  await new Promise((resolve) => first.response.write(line.subarray(0, middle), resolve));
  first.response.write(line.subarray(middle));
  first.response.end('{"type":"DELETED","object":{"metadata":{"name":"b"');
  expect((await nthWatch(2)).from).toBe('11');
  expect(seen.changes).toEqual(['a 🌱']);
});

it.concurrent('lists again after a 410, and gives no tombstone to what vanished', async () => {
  const { first, nthWatch, state, seen, watch } = await watching();
  Object.assign(state, { version: 30, shoots: [aShoot('a', 21), aShoot('c', 22, { purpose: 'new' })] });
  first.send('ERROR', { ...failure('Expired'), code: 410 });
  expect((await nthWatch(2)).from).toBe('30');
  expect(seen.changes).toEqual(['c new', 'b left']);
  expect([watch.get('b'), watch.tombstone('uid-b')]).toEqual([undefined, undefined]);
});

it.concurrent('drops nothing on a list that breaks off', async () => {
  const { first, nthWatch, state, seen, watch } = await watching();
  state.failSecondPage = true;
  first.send('ERROR', { ...failure('Expired'), code: 410 });
  await eventually(() => state.lists >= 3);
  expect([watch.entries().length, watch.connected, seen.synced]).toEqual([3, false, 1]);
  state.failSecondPage = false;
  await nthWatch(2);
  expect(seen.changes).toEqual([]);
});

it.concurrent('replaces a silent watch, and closes it', async () => {
  const { first, nthWatch, state } = await watching({ silenceMs: 300 });
  expect([(await nthWatch(2)).from, state.lists]).toEqual(['10', 1]);
  await eventually(() => first.response.destroyed);
});

it.concurrent('lists again when the garden comes back with older versions', async () => {
  const { first, nthWatch, state, seen } = await watching();
  Object.assign(state, { version: 5, shoots: [aShoot('a', 4, { purpose: 'old' }), aShoot('b', 3)] });
  first.response.destroy();
  expect((await nthWatch(2)).from).toBe('5');
  expect(seen.changes).toEqual(['a old', 'c left']);
});

it.concurrent('leaves the cache alone while another garden is not accepted', async () => {
  const gate = { open: true, refusals: 0 };
  const verify = async () => {
    if (!gate.open) throw new Error(`Another garden (${++gate.refusals})`);
  };
  const { first, write, watch, seen } = await watching({ verify });
  const other = await scriptedGarden(90, [aShoot('z', 80)]);
  gate.open = false;
  write('kubeconfig', kubeconfigFor(other.server.url));
  await eventually(() => gate.refusals >= 2 && first.response.destroyed);
  expect([watch.synced, watch.connected, watch.entries().length]).toEqual([false, false, 3]);
  expect([other.server.seen, seen.changes]).toEqual([[], []]);

  gate.open = true;
  expect((await other.nthWatch(1)).from).toBe('90');
  expect(seen.changes).toEqual(['z testing', 'a left', 'b left', 'c left']);
  expect(watch.synced).toBe(true);
});

it.concurrent('goes on when its callbacks throw', async () => {
  const fail = () => {
    throw new Error('A fault in the caller');
  };
  const { first, watch } = await watching({ digest: fail, onChange: fail, onSynced: fail });
  first.send('ADDED', aShoot('d', 11));
  await eventually(() => watch.entries().length === 4);
  expect(watch.connected).toBe(true);
});

it.concurrent('hangs up when stopped', async () => {
  const { first, watch, seen } = await watching();
  watch.stop();
  first.send('DELETED', aShoot('a', 11));
  await eventually(() => first.response.destroyed);
  expect([watch.connected, seen]).toEqual([false, { changes: [], verified: 1, synced: 1 }]);
});

it.concurrent('lists 50 Shoots that together are over 64 MiB, and small ones after them in full pages', async () => {
  // Go's JSON spells each < as six characters.
  const annotations = `{"note":"${'\\u003c'.repeat(240_000)}"}`;
  const item = (i: number) =>
    JSON.stringify(aShoot(`s${i}`, 1)).replace('"generation"', `"annotations":${i < 50 ? annotations : '{}'},$&`);
  const limits: number[] = [];
  const server = await serve((response, { url: { searchParams: query } }) => {
    if (query.has('watch')) return response.flushHeaders();
    const [start, limit] = [Number(query.get('continue')), Number(query.get('limit'))];
    const end = Math.min(start + limit, 400);
    limits.push(limit);
    const metadata = JSON.stringify({ resourceVersion: '1', continue: end < 400 ? `${end}` : '' });
    const items = Array.from({ length: end - start }, (_, i) => item(start + i));
    reply(response, 200, `{"metadata":${metadata},"items":[${items.join()}]}`);
  });
  const { watch } = watchOf((await connect(kubeconfigFor(server.url))).garden);
  await eventually(() => watch.connected, { timeoutMs: 120_000 });
  expect(watch.entries()).toHaveLength(400);
  expect(watch.get('s49')?.metadata.annotations?.note).toHaveLength(240_000);
  expect(limits.at(-1)).toBe(100);
});
