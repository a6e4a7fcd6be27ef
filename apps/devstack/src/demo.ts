import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster, Page, Transition } from '@app/contract';
import { SCRIPT_ANNOTATION, workerlessSpec } from './garden/index.js';
import type { Stack } from './stack.js';

interface Story {
  name: string;
  script: string;
  plot: string;
  isOver(cluster: Cluster): boolean;
}

export type Call = <Reply>(method: string, path: string, body?: object) => Promise<Reply>;

const POLICY = {
  grace: { defaultSeconds: 8 },
  retry: { limit: 1, afterSeconds: 1 },
  force: { settleSeconds: 4 },
};

const STORIES: Story[] = [
  {
    name: 'demo-graceful',
    script: 'healthy',
    plot: 'deletes cleanly',
    isOver: ({ state }) => state === 'deleted',
  },
  {
    name: 'demo-forced',
    script: 'delete-error:ERR_INFRA_DEPENDENCIES',
    plot: 'keeps failing with an error that allows force, so it is forced',
    isOver: ({ state }) => state === 'deleted',
  },
  {
    name: 'demo-stuck',
    script: 'hang',
    plot: 'hangs with no error, so it is never forced and asks for a person',
    isOver: ({ state, attention }) => state === 'deleted' || attention?.reason === 'no_listed_error',
  },
];

const POLL_MS = 300;
const GIVE_UP_MS = 180_000;

/** Creates and deletes three clusters through the REST API and prints their transitions. It resumes if interrupted. */
export async function runDemo(stack: Stack, stopping: AbortSignal): Promise<void> {
  const started = performance.now();
  const call = caller(stack, AbortSignal.any([stopping, AbortSignal.timeout(GIVE_UP_MS)]));
  console.log('\nA demo of three deletions, under a policy that waits seconds where the default waits hours:');
  for (const { name, plot } of STORIES) console.log(`  ${name.padEnd(14)} ${plot}`);
  console.log();

  await call('PUT', '/v1/admin/policies/demo', POLICY);
  const ends = await Promise.all(STORIES.map((story) => play(story, call)));

  console.log(`\nThe demo took ${Math.round((performance.now() - started) / 1000)} s.`);
  for (const cluster of ends) console.log(`  ${cluster.name.padEnd(14)} ${outcomeOf(cluster)}`);
}

async function play(story: Story, call: Call): Promise<Cluster> {
  const path = `/v1/clusters/${(await findOrCreate(story, call)).id}`;
  let shown = 0;
  for (;;) {
    const cluster = await call<Cluster>('GET', path);
    const { items } = await call<Page<Transition>>('GET', `${path}/transitions`);
    for (const transition of items.slice(shown)) console.log(lineOf(story.name, transition));
    shown = items.length;

    if (story.isOver(cluster)) return cluster;
    if (cluster.state === 'ready') await call('DELETE', path);
    await sleep(POLL_MS);
  }
}

async function findOrCreate({ name, script }: Story, call: Call): Promise<Cluster> {
  const [found] = (await call<Page<Cluster>>('GET', `/v1/clusters?name=${name}`)).items;
  const body = { name, policy: 'demo', annotations: { [SCRIPT_ANNOTATION]: script }, spec: workerlessSpec() };
  return found ?? call<Cluster>('POST', '/v1/clusters', body);
}

function lineOf(name: string, { at, from, to, message }: Transition): string {
  const change = from === null || from === to ? to : `${from} > ${to}`;
  return `  ${at.slice(11, 19)}  ${name.padEnd(14)} ${change.padEnd(26)} ${message}`;
}

function outcomeOf({ state, deletion, attention }: Cluster): string {
  if (attention) return `${state}, needs a person (${attention.reason}): ${attention.advice}`;
  return `${state}, ${deletion?.forcedAt ? 'by force' : 'gracefully'}`;
}

export function caller({ url, token }: Stack, signal: AbortSignal): Call {
  return async <Reply>(method: string, path: string, body?: object) => {
    const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body), signal });
    if (!response.ok) throw new Error(`${method} ${path} got ${response.status}: ${await response.text()}`);
    return (await response.json()) as Reply;
  };
}
