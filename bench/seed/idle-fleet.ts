import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { shootPath } from '../../apps/devstack/src/garden/index.js';
import { digestUnder } from '../../apps/worker/src/garden/digest.js';
import { eventually } from '../../test/support/eventually.js';
import { range } from '../clients/pacing.js';
import { NAMESPACE } from '../stack/garden.js';
import type { Stack } from '../stack/stack.js';
import { copyRows } from './copy-rows.js';
import { realisticSpec } from './realistic-spec.js';

const TEMPLATE = 'template';
/** etcd takes at most 128 writes and 1.5 MB at once. */
const BATCH_SIZE = 100;
const digestOf = digestUnder({ strategy: 'merge-patch', manager: '', force: false });
const base64 = (text: string) => Buffer.from(text).toString('base64');
const keyOf = (name: string) => base64(`/registry/core.gardener.cloud/shoots/${NAMESPACE}/${name}`);

/**
 * Creates one cluster the real way, and copies its Shoot straight into etcd and its row by SQL, which is many times
 * faster than creating each. A copy that the worker did not take for settled would show in the row `idle`.
 */
export async function seedIdleFleet(stack: Stack, size: number) {
  const template = await createTemplate(stack, size);
  const { copies } = template;
  const { gardener } = stack.garden;
  const { kvs } = await etcd(stack, 'range', { key: keyOf(TEMPLATE) });
  const stored = Buffer.from(kvs[0].value, 'base64').toString();
  for (let start = 0; start < size; start += BATCH_SIZE) {
    const batch = copies.slice(start, start + BATCH_SIZE);
    const success = batch.map(({ name, personal }) => ({
      requestPut: { key: keyOf(name), value: base64(personal(stored)) },
    }));
    await etcd(stack, 'txn', { success });
    // Faster than kube-apiserver's cache can follow, every watch would be cut.
    await eventually(() => gardener.get(`${shootPath(NAMESPACE, batch.at(-1)!.name)}?resourceVersion=0`), {
      intervalMs: 20,
    });
  }

  await copyClusterRows(stack, template);
  stack.fleet = copies.map(({ id, name }) => ({ id, name }));
  await stack.runWorkers(1);
  // Another release may compute other digests, and then looks at each copy once.
  if (stack.options.release) await sleep(3000).then(() => stack.untilAll(stack.fleet, 'due_at IS NULL'));
}

/** Creates one cluster with workers, stops the worker, and plans `size` copies of it. */
export async function createTemplate(stack: Stack, size: number) {
  const [template] = await stack.createReady(1, { name: TEMPLATE, spec: realisticSpec() });
  await stack.untilAll([template!], 'due_at IS NULL AND lease_owner IS NULL');
  await stack.runWorkers(0);
  const shoot = await stack.garden.gardener.get<any>(shootPath(NAMESPACE, TEMPLATE));
  const copies = range(size).map((index) => {
    const copy = { id: randomUUID(), uid: randomUUID(), name: `idle-${index}` };
    const personal = (json: string) =>
      json.replaceAll(TEMPLATE, copy.name).replaceAll(template!.id, copy.id).replaceAll(shoot.metadata.uid, copy.uid);
    return { ...copy, personal, digest: digestOf(JSON.parse(personal(JSON.stringify(shoot)))) };
  });
  return { id: template!.id, shoot, copies };
}

export async function copyClusterRows(stack: Stack, { id, copies }: Awaited<ReturnType<typeof createTemplate>>) {
  const personal = (column: string) =>
    `replace(replace(replace(t.${column}::text, t.name, n.name), t.id::text, n.id::text), t.shoot_uid, n.uid)::jsonb`;
  await copyRows(stack.db, 'clusters', {
    source: `clusters t, jsonb_to_recordset($2) n (id uuid, uid text, name text, digest text) WHERE t.id = $1`,
    values: [id, JSON.stringify(copies)],
    changed: {
      ...{ id: 'n.id', name: 'n.name', shoot_uid: 'n.uid', seen_digest: 'n.digest' },
      ...{ shoot: personal('shoot'), work: personal('work'), operation: 'NULL' },
    },
  });
  await stack.db.query('VACUUM ANALYZE clusters');
}

async function etcd({ garden }: Stack, call: string, body: object): Promise<any> {
  const url = `${garden.address.apiServer.etcdUrl}/v3/kv/${call}`;
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`etcd refused a ${call}: ${await response.text()}`);
  return response.json();
}
