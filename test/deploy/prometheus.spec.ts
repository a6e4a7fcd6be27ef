import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { answersOk, startProgram, type Program } from '../../apps/devstack/src/programs/index.js';
import { hasty, useScene } from '../e2e/lifecycle/scene.js';
import { bodyOf, eventually, freePort, scratchDir, untilPasses } from '../support/index.js';
import { alertRules, CHART, yamlFile } from './chart.js';

// A real Prometheus scrapes two apis and a worker, and is asked each query of the dashboard and the alerts.

const scene = useScene({ apis: 2, workers: 1 });
const dashboard = JSON.parse(readFileSync(join(CHART, 'files/dashboard.json'), 'utf8'));
const panelQueries: [string, string, string][] = dashboard.panels.flatMap(({ title, targets = [] }: any) =>
  targets.map(({ expr, legendFormat = '' }: any) => [
    title,
    expr.replaceAll('$job', 'shootkeeper').replaceAll('$namespace', '.*').replaceAll('$__rate_interval', '1m'),
    legendFormat,
  ]),
);

let prometheus: Program;
let url: string;

async function query(expression: string): Promise<{ metric: Record<string, string>; value: [number, string] }[]> {
  const reply: any = await (await fetch(`${url}/api/v1/query?query=${encodeURIComponent(expression)}`)).json();
  if (reply.status !== 'success') throw new Error(`${expression}: ${reply.error}`);
  return reply.data.result;
}

beforeAll(async () => {
  const { token } = bodyOf(await scene.api.post('/v1/admin/tokens', { name: 'prometheus', role: 'viewer' }), 201);
  const targets = scene.system.services.map((service) => new URL(service.url).host);
  const job = { job_name: 'shootkeeper', authorization: { credentials: token } };
  const config = await yamlFile({
    global: { scrape_interval: '2s' },
    scrape_configs: [{ ...job, static_configs: [{ targets, labels: { namespace: 'platform' } }] }],
  });
  const address = `127.0.0.1:${await freePort()}`;
  url = `http://${address}`;
  prometheus = await startProgram({
    command: 'prometheus',
    args: [`--config.file=${config}`, `--storage.tsdb.path=${await scratchDir()}`, `--web.listen-address=${address}`],
    ready: () => answersOk(`${url}/-/ready`),
  });
  await eventually(async () => (await query('shootkeeper_up')).length === 3);

  const [forced, stuck] = await Promise.all([
    scene.deleting({ script: 'delete-error', policy: hasty() }),
    scene.deleting({ script: 'hang' }),
    scene.system.createReadyCluster(),
  ]);
  await Promise.all([scene.system.waitFor(forced, 'deleted'), scene.attention(stuck, 'no_listed_error')]);
});
afterAll(() => prometheus?.kill());

it("passes Prometheus's linter", async () => {
  for (const service of scene.system.services) {
    const input = bodyOf(await scene.system.clientOf(service).get('/metrics'), 200);
    expect(spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' })).toMatchObject({ status: 0 });
  }
});

it.each(panelQueries)('the panel "%s" has data, with the labels of its legend', async (_title, expression, legend) => {
  const [first] = await eventually(async () => {
    const result = await query(expression);
    return result.length > 0 && result;
  });
  for (const [, label] of legend.matchAll(/\{\{(\w+)\}\}/g)) expect(first!.metric).toHaveProperty(label!);
});

it('counts each cluster once, though two apis report it', async () => {
  const stats = { Clusters: '2', 'Being deleted': '1', 'Need a person': '1', 'Open leaks': '1', Pauses: '0' };
  for (const [title, value] of Object.entries(stats)) {
    const [, expression] = panelQueries.find(([each]) => each === title)!;
    await untilPasses(async () => expect((await query(expression))[0]?.value[1]).toBe(value));
  }
});

it.each(alertRules.map(({ alert, expr }) => [alert, expr]))('%s selects series that exist', async (_alert, expr) => {
  const selectors = expr.match(/\w+\{[^}]*\}/g)!;
  const labels = new Set<string>();
  for (const selector of selectors) {
    // A scrape that times out hides its target's series until the next.
    const series = await eventually(async () => {
      const found = await query(selector);
      if (found.length === 0) throw new Error(`Nothing matches ${selector}`);
      return found;
    });
    for (const label of Object.keys(series[0]!.metric)) labels.add(label);
  }
  for (const [, list] of expr.matchAll(/(?:by|on) \(([^)]*)\)/g)) {
    expect([...labels]).toEqual(expect.arrayContaining(list!.split(', ')));
  }
});

it('has each of its metrics and alerts in the manual', async () => {
  const manual = readFileSync(join(import.meta.dirname, '../../docs/monitoring.md'), 'utf8');
  const metadata: any = await (await fetch(`${url}/api/v1/metadata`)).json();
  const metrics = Object.keys(metadata.data).filter((name) => name.startsWith('shootkeeper_'));
  expect(metrics.length).toBeGreaterThan(10);
  const names = [...metrics, ...alertRules.map(({ alert }) => alert)].map((name) =>
    name.replace(/^shootkeeper_?/i, ''),
  );
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
