import { AttentionReason } from '@app/contract';
import { alertRules, ALERTS, run, yamlFile } from './chart.js';

type Alert = { alert: string; severity: string; labels?: object; summary: string; anchor: string };
/** One sample a minute, from each of two replicas unless the series names its instance. */
type Series = Record<string, string>;

const RUNNING = { 'up{role="api"}': '1x300', 'up{role="worker"}': '1x300' };

function inputOf(series: Series) {
  return Object.entries(series).flatMap(([text, values]) => {
    const [, name, labels] = /^(\w+)\{?([^}]*)/.exec(text)!;
    const instances = text.includes('instance=') ? [''] : ['instance="a",', 'instance="b",'];
    return instances.map((instance) => ({
      series: `shootkeeper_${name}{job="shootkeeper",${instance}${labels}}`,
      values,
    }));
  });
}

/** At each minute given, exactly those alerts fire, and no other. */
async function expectAlerts(series: Series, timeline: Record<number, Alert[]>) {
  const names = [...new Set(alertRules.map(({ alert }) => alert))];
  const checks = Object.entries(timeline).flatMap(([minute, alerts]) =>
    names.map((alertname) => ({
      eval_time: `${minute}m`,
      alertname,
      exp_alerts: alerts
        .filter(({ alert }) => `Shootkeeper${alert}` === alertname)
        .map(({ severity, labels, summary, anchor }) => ({
          exp_labels: { job: 'shootkeeper', severity, ...labels },
          exp_annotations: { summary, runbook_url: `docs/runbook.md#${anchor}` },
        })),
    })),
  );
  const tests = [{ interval: '1m', input_series: inputOf({ ...RUNNING, ...series }), alert_rule_test: checks }];
  const file = await yamlFile({ rule_files: [ALERTS], evaluation_interval: '1m', tests });
  expect(await run('promtool', ['test', 'rules', file])).toContain('SUCCESS');
}

const URGENCY: Record<string, [string, number]> = {
  deletion_failing: ['critical', 1],
  force_failed: ['critical', 1],
  on_hold: ['info', 60],
  paused: ['info', 60],
  drift: ['info', 60],
};

it.each(AttentionReason.options)('%s raises one alert, with its count and its own section', (reason) => {
  const [severity, minutes] = URGENCY[reason] ?? ['warning', 5];
  const summary = `3 cluster(s) need a person: ${reason}.`;
  const alert = { alert: 'ClustersNeedAttention', severity, labels: { reason }, summary, anchor: reason };
  return expectAlerts(
    { [`attention{reason="${reason}"}`]: '3x69 0x5' },
    { [minutes - 1]: [], [minutes]: [alert], 69: [alert], 70: [] },
  );
});

const FORCES = 'forces_total{code="ERR_INFRA_DEPENDENCIES",source="policy"';
const forced: Alert = {
  alert: 'ForcedDeletion',
  severity: 'info',
  labels: { code: 'ERR_INFRA_DEPENDENCIES', source: 'policy' },
  summary: '1 deletion(s) forced in the last 30 minutes, on ERR_INFRA_DEPENDENCIES.',
  anchor: 'leaks',
};
const behind = (time: string): Alert => ({
  alert: 'WorkersBehind',
  severity: 'warning',
  summary: `Work has been waiting ${time} for a worker.`,
  anchor: 'workers-are-behind',
});
const down = (role: string): Alert => ({
  alert: 'Down',
  severity: 'critical',
  labels: { role },
  summary: `No ${role} can be scraped. It is down, or PostgreSQL is, or the token is refused.`,
  anchor: 'shootkeeper-is-down',
});
const WATCH = 'watch_age_seconds{garden_namespace="garden-dev"}';

const FULL = 'store_fault{store="redis",cause="out_of_memory",role="worker"';
const overdue = (kind: string, severity: string, time: string): Alert => ({
  alert: 'WorkOverdue',
  severity,
  labels: { kind },
  summary: `The oldest of the ${kind} has been due for ${time}.`,
  anchor: 'workers-are-behind',
});

const CASES: [string, Series, Record<number, Alert[]>][] = [
  [
    'a healthy installation is quiet',
    {
      [WATCH]: '60x60',
      [`${FORCES}}`]: '7x60',
      [`${FULL}}`]: '0x60',
      'oldest_due_seconds{kind="scheduled_cleaner_runs"}': '3600x60',
      'garden_requests_total{result="ok"}': '0+10x60',
      'garden_requests_total{result="refused"}': '0+50x60',
      'garden_requests_total{result="no_answer"}': '0+1x60',
      due_lag_seconds: '1x60',
      open_leaks: '0x60',
    },
    { 0: [], 60: [] },
  ],
  [
    'writes that keep changing nothing',
    { 'repeated_writes_total{step="confirm"}': '0+1x40 40x20' },
    {
      29: [],
      35: [
        {
          alert: 'WritesChangeNothing',
          severity: 'warning',
          labels: { step: 'confirm' },
          summary: 'Writes of the step "confirm" keep being sent again, because they change nothing.',
          anchor: 'no_progress',
        },
      ],
      55: [],
    },
  ],
  ['the very first force', { [`${FORCES}}`]: '0x4 1x60' }, { 4: [], 5: [forced], 33: [forced], 36: [] }],
  [
    'a force while one api replaces another',
    { [`${FORCES},instance="old"}`]: '4x4 stale', [`${FORCES},instance="new"}`]: '_x7 5x10' },
    { 4: [], 8: [forced] },
  ],
  [
    'a halted rollout',
    { 'rollouts{status="halted"}': '1x5 0x5', 'rollouts{status="paused"}': '2x11' },
    {
      1: [
        {
          alert: 'RolloutHalted',
          severity: 'warning',
          anchor: 'a-rollout-has-halted',
          summary: '1 rollout(s) have halted, because clusters failed on their change.',
        },
      ],
      6: [],
    },
  ],
  [
    'a leak that stays open',
    { oldest_open_leak_seconds: '259140+60x3' },
    {
      1: [],
      2: [
        {
          alert: 'LeakStaysOpen',
          severity: 'warning',
          anchor: 'leaks',
          summary: 'A leak report has been open for more than three days.',
        },
      ],
    },
  ],
  [
    'cloud checks that keep failing',
    { failing_cloud_checks: '3x40' },
    {
      29: [],
      30: [
        {
          alert: 'CloudChecksFail',
          severity: 'warning',
          anchor: 'cloud-checks-fail',
          summary: 'shootkeeper cannot tell what 3 deleted cluster(s) left in the cloud.',
        },
      ],
    },
  ],
  [
    'open leaks',
    { open_leaks: '2x20' },
    {
      14: [],
      15: [
        {
          alert: 'OpenLeaks',
          severity: 'warning',
          anchor: 'leaks',
          summary: '2 leak report(s) are open. What they list may still cost money.',
        },
      ],
    },
  ],
  [
    "a budget's pause, at once",
    { 'pauses{scope="force",source="budget"}': '0 1' },
    {
      0: [],
      1: [
        {
          alert: 'BudgetExceeded',
          severity: 'critical',
          labels: { scope: 'force' },
          anchor: 'pauses',
          summary: 'An hourly budget ran out, so the scope "force" is paused until someone lifts the pause.',
        },
      ],
    },
  ],
  [
    "an admin's pause, once it seems forgotten",
    { 'pauses{scope="all",source="admin"}': '1x250' },
    {
      239: [],
      240: [
        {
          alert: 'PauseLeftOn',
          severity: 'warning',
          labels: { scope: 'all' },
          anchor: 'pauses',
          summary: 'The scope "all" has been paused for four hours.',
        },
      ],
    },
  ],
  ['no worker', { 'up{role="worker"}': '1 stale' }, { 5: [], 6: [down('worker')] }],
  ['nothing at all', { 'up{role="api"}': 'stale', 'up{role="worker"}': 'stale' }, { 5: [down('api'), down('worker')] }],
  ['one worker of two losing Redis', { [`${FULL},instance="a"}`]: '1x9', [`${FULL},instance="b"}`]: '0x9' }, { 9: [] }],
  [
    'every worker finding Redis full',
    { [`${FULL}}`]: '1x9' },
    {
      4: [],
      5: [
        {
          alert: 'StoreDown',
          severity: 'critical',
          labels: { store: 'redis', cause: 'out_of_memory' },
          anchor: 'a-store-cannot-be-used',
          summary: 'No work is being done, because redis cannot be used: out_of_memory.',
        },
      ],
    },
  ],
  [
    'work that nobody takes up, whatever the cause',
    { 'oldest_due_seconds{kind="webhook_deliveries"}': '0+60x20' },
    { 16: [], 17: [overdue('webhook_deliveries', 'critical', '17m 0s')] },
  ],
  [
    'scheduled runs that wait for hours',
    { 'oldest_due_seconds{kind="scheduled_cleaner_runs"}': '25200x5' },
    { 1: [overdue('scheduled_cleaner_runs', 'warning', '7h 0m 0s')] },
  ],
  [
    'a forbidden namespace, which is not called unreachable too',
    { [WATCH]: '0+60x20', 'watch_fault{garden_namespace="garden-dev",cause="forbidden"}': '1x20' },
    {
      4: [],
      20: [
        {
          alert: 'NamespaceUnusable',
          severity: 'critical',
          labels: { garden_namespace: 'garden-dev', cause: 'forbidden' },
          anchor: 'a-namespace-cannot-be-used',
          summary: 'No work is being done in garden-dev: forbidden.',
        },
      ],
    },
  ],
  [
    "Gardener's API being down, once and with its cause",
    { [WATCH]: '0+60x20', 'watch_fault{garden_namespace="garden-dev",cause="gardener_down"}': '1x20' },
    {
      3: [],
      20: [
        {
          alert: 'GardenUnreachable',
          severity: 'critical',
          labels: { cause: 'gardener_down' },
          anchor: 'the-garden-is-unreachable',
          summary: 'A worker cannot use the garden: gardener_down.',
        },
      ],
    },
  ],
  [
    'due clusters with empty queues',
    { due_lag_seconds: '300x20', 'queue_lag_seconds{queue="provisioning"}': '0x20' },
    { 9: [], 10: [behind('5m 0s')] },
  ],
  [
    'a slow queue',
    { due_lag_seconds: '0x20', 'queue_lag_seconds{queue="webhooks"}': '180x20' },
    { 10: [behind('3m 0s')] },
  ],
  [
    'a silent garden',
    { [WATCH]: '0+60x20', replaced_namespaces: '0x20' },
    {
      5: [],
      6: [
        {
          alert: 'GardenUnreachable',
          severity: 'critical',
          labels: { garden_namespace: 'garden-dev', cause: 'silent' },
          anchor: 'the-garden-is-unreachable',
          summary: 'A worker has heard nothing of garden-dev for 6m 0s.',
        },
      ],
    },
  ],
  [
    'another garden, which is not called unreachable too',
    { [WATCH]: '0+60x20', replaced_namespaces: '1x20' },
    {
      0: [],
      10: [
        {
          alert: 'AnotherGarden',
          severity: 'critical',
          anchor: 'another-garden',
          summary: '1 namespace(s) have another uid than before, so work there has stopped.',
        },
      ],
    },
  ],
  [
    'a garden that denies requests',
    { 'garden_requests_total{result="ok"}': '0+10x30', 'garden_requests_total{result="denied"}': '0+10x30' },
    {
      14: [],
      20: [
        {
          alert: 'GardenRequestsFailing',
          severity: 'warning',
          anchor: 'the-garden-is-unreachable',
          summary: '50% of requests to the garden are denied, throttled or failing.',
        },
      ],
    },
  ],
  [
    'a failing webhook',
    { failing_webhooks: '1x20' },
    {
      14: [],
      15: [
        {
          alert: 'WebhooksFailing',
          severity: 'warning',
          anchor: 'webhooks-are-failing',
          summary: '1 webhook(s) are failing. A delivery is given up after a day.',
        },
      ],
    },
  ],
];

it.each(CASES)('%s', (_name, series, timeline) => expectAlerts(series, timeline));

it('has seen every alert fire', () => {
  const seen = CASES.flatMap(([, , timeline]) => Object.values(timeline).flat()).map(({ alert }) => alert);
  expect(new Set(['ClustersNeedAttention', ...seen].map((name) => `Shootkeeper${name}`))).toEqual(
    new Set(alertRules.map(({ alert }) => alert)),
  );
});
