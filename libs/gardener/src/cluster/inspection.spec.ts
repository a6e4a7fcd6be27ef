import type { JsonObject } from '@app/lifecycle';
import { GardenError } from '../garden-error.js';
import { inspectCluster } from './inspection.js';
import { readInventory } from './inventory.js';

/** A cluster with these objects by kind. An error fails the list at that point, and `hang` stalls it. */
function clusterWith(objects: Record<string, (JsonObject | Error | 'hang')[]>) {
  return {
    get: async (object: JsonObject) => object,
    async *list({ kind }: { kind: string }) {
      for (const object of objects[kind] ?? []) {
        if (object instanceof Error) throw object;
        yield object === 'hang' ? await new Promise<never>(() => {}) : object;
      }
    },
  };
}

const terminating = (name: string, minute: number, more = {}) => ({
  metadata: { name, deletionTimestamp: new Date(Date.UTC(2030, 0, 1, 12, minute)).toISOString(), ...more },
});
const refusal = new GardenError('Cannot list', { kind: 'forbidden', gardenMessage: 'not for you' });

it('dates a deletion from its request, not from the end of its grace period', async () => {
  const found = await inspectCluster(clusterWith({ Pod: [terminating('p', 5, { deletionGracePeriodSeconds: 300 })] }));
  expect(found.terminating).toMatchObject([{ since: '2030-01-01T12:00:00.000Z' }]);
});

it('shows the oldest of each kind, and counts the rest', async () => {
  const pods = Array.from({ length: 500 }, (_, i) => terminating(`p${499 - i}`, 499 - i));
  const found = await inspectCluster(clusterWith({ Pod: pods, Service: [terminating('young', 900)] }));
  expect(found.terminating.map(({ name }) => name).join(' ')).toBe('p0 p1 p2 p3 p4 p5 p6 p7 p8 p9 young');
  expect(found).toMatchObject({ terminatingCounts: { Pod: 500, Service: 1 }, truncated: true });
});

it('names the objects that hold a CRD', async () => {
  const spec = { names: { kind: 'Widget' }, versions: [{ name: 'v1', served: true, storage: true }] };
  const found = await inspectCluster(
    clusterWith({
      CustomResourceDefinition: [{ ...terminating('widgets.example.com', 0), spec }],
      Widget: [terminating('w', 1, { finalizers: ['example.com/operator'] })],
    }),
  );
  expect(found.terminating).toMatchObject([{ name: 'widgets.example.com' }, { finalizers: ['example.com/operator'] }]);
});

it('reports the APIServices that are not Available', async () => {
  const service = (status: string) => ({
    metadata: { name: status },
    status: { conditions: [{ type: 'Available', status, reason: 'MissingEndpoints', message: 'none' }] },
  });
  const found = await inspectCluster(clusterWith({ APIService: [service('True'), service('False')] }));
  expect(found.apiServices).toEqual([{ name: 'False', reason: 'MissingEndpoints', message: 'none' }]);
});

it('returns what it has on the signal, with what it could not read', async () => {
  const cluster = clusterWith({ Pod: [terminating('p', 0), 'hang'], Job: [refusal] });
  expect(await inspectCluster(cluster, { signal: AbortSignal.timeout(1) })).toMatchObject({
    terminating: [{ name: 'p' }],
    unread: [
      { what: 'Pod', cause: 'there was no answer in time' },
      { what: 'Job', cause: 'not for you' },
    ],
  });
});

describe('the inventory', () => {
  const objects = {
    Node: [{ metadata: { name: 'n' } }],
    Service: ['LoadBalancer', 'ClusterIP'].map((type) => ({ metadata: { name: 's', uid: 'u' }, spec: { type } })),
  };
  const node = { type: 'node', name: 'n', id: 'n' };
  const loadBalancer = { type: 'loadBalancer', name: 's', id: 'u' };
  const silence = new GardenError('No answer', { kind: 'unavailable' });

  it.each([
    ['holds what has no cloud id yet', {}, [node, loadBalancer], [], false],
    ['keeps the other kinds when one is refused', { Node: [refusal] }, [loadBalancer], ['Cannot list'], false],
    [
      'keeps the pages before a refusal',
      { Node: [...objects.Node, refusal] },
      [node, loadBalancer],
      ['Cannot list'],
      false,
    ],
    ['waits only once for a cluster that is silent', { Node: [silence] }, [], ['No answer'], true],
  ])('%s', async (_name, changed, items, unread, nothingRead) => {
    expect(await readInventory(clusterWith({ ...objects, ...changed }))).toEqual({ items, unread, nothingRead });
  });

  it('stops at 1 MiB of one kind, and says so', async () => {
    const nodes = Array.from({ length: 20 }, (_, i) => ({
      metadata: { name: `${i}` },
      spec: { providerID: 'x'.repeat(1e5) },
    }));
    const { items, unread } = await readInventory(clusterWith({ ...objects, Node: nodes }));
    expect([items.length, items.at(-1), unread]).toEqual([
      11,
      loadBalancer,
      [expect.stringContaining('only the first 10')],
    ]);
  });
});
