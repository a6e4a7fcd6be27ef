import { AttentionReason, ClusterState, PauseScope, RolloutStatus } from '@app/contract';
import { FORCE_CODES } from '@app/lifecycle';
import type { QueueCounts } from '@app/queue';
import type { DeletionStatistics, FleetStatistics, OldestDue } from '@app/store';

// Every label's values are listed here and never taken from data. That bounds them, and it makes each series exist
// at 0 before its first increase, which Prometheus would otherwise miss.

interface Sample {
  value: number;
  labels: Record<string, string | number>;
  metricName?: string;
}

export interface Family {
  name: string;
  help: string;
  type: 'gauge' | 'counter' | 'histogram';
  values: Sample[];
  aggregator: 'first';
}

/** From half a minute to a week, with several around the default grace period of two hours. */
export const DELETION_BOUNDS = [30, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 86_400, 604_800];

const FORCE_SOURCES = { listed_error_persisted: 'policy', forced_by_admin: 'admin', forced_outside: 'garden' };

function family(type: Family['type'], name: string, help: string, values: Sample[] | number): Family {
  const samples = typeof values === 'number' ? [{ labels: {}, value: values }] : values;
  return { type, name, help, values: samples, aggregator: 'first' };
}

const gauge = family.bind(null, 'gauge');

function countWhere<Row extends { count: number }>(rows: Row[], matches: (row: Row) => boolean): number {
  return rows.reduce((sum, row) => (matches(row) ? sum + row.count : sum), 0);
}

export function storeFamily(stores: Record<string, boolean>): Family {
  const samples = Object.entries(stores).map(([store, up]) => ({ labels: { store }, value: Number(up) }));
  return gauge('shootkeeper_store_up', 'Whether the store answered this scrape, and takes writes.', samples);
}

export function fleetFamilies(fleet: FleetStatistics): Family[] {
  const states = ClusterState.options.map((state) => ({
    labels: { state },
    value: countWhere(fleet.states, (row) => row.state === state),
  }));
  const attention = AttentionReason.options.map((reason) => ({
    labels: { reason },
    value: countWhere(fleet.attention, (row) => row.reason === reason),
  }));
  const pauses = PauseScope.options.flatMap((scope) =>
    [false, true].map((byBudget) => ({
      labels: { scope, source: byBudget ? 'budget' : 'admin' },
      value: countWhere(fleet.pauses, (row) => row.scope === scope && row.byBudget === byBudget),
    })),
  );
  return [
    gauge('shootkeeper_clusters', 'Clusters by state.', states),
    gauge('shootkeeper_attention', 'Clusters that need a person, by reason.', attention),
    gauge('shootkeeper_pauses', 'Pauses that are on, by scope and by what started them.', pauses),
    gauge('shootkeeper_open_leaks', 'Leak reports that nobody has resolved.', fleet.openLeaks),
    gauge(
      'shootkeeper_oldest_open_leak_seconds',
      'The age of the oldest open leak report.',
      fleet.oldestOpenLeakSeconds,
    ),
    gauge('shootkeeper_leaked_resources', 'Cloud resources that open leak reports still list.', fleet.leakedResources),
    gauge(
      'shootkeeper_failing_cloud_checks',
      'Clusters whose last cloud check was not complete.',
      fleet.failingCloudChecks,
    ),
    gauge('shootkeeper_replaced_namespaces', 'Namespaces now in another garden.', fleet.replacedNamespaces),
    gauge('shootkeeper_failing_webhooks', 'Webhooks with a delivery that is being retried.', fleet.failingWebhooks),
    gauge('shootkeeper_pending_deliveries', 'Webhook deliveries that have not arrived.', fleet.pendingDeliveries),
  ];
}

export function rolloutFamily(counts: Record<string, number>): Family {
  const samples = RolloutStatus.options.map((status) => ({ labels: { status }, value: counts[status] ?? 0 }));
  return gauge('shootkeeper_rollouts', 'Rollouts in each status.', samples);
}

export function dueFamilies(oldest: OldestDue[]): Family[] {
  const samples = oldest.map(({ kind, seconds }) => ({ labels: { kind }, value: seconds }));
  const passes = oldest.find(({ kind }) => kind === 'passes')?.seconds ?? 0;
  return [
    gauge('shootkeeper_due_lag_seconds', 'The longest that a due cluster has waited for a pass.', passes),
    gauge('shootkeeper_oldest_due_seconds', 'How long the oldest work of each kind has been due.', samples),
  ];
}

export function queueFamilies(counts: Record<string, QueueCounts>): Family[] {
  const queues = Object.entries(counts);
  const jobs = queues.flatMap(([queue, { waiting, active }]) => [
    { labels: { queue, status: 'waiting' }, value: waiting },
    { labels: { queue, status: 'active' }, value: active },
  ]);
  const lags = queues.map(([queue, { lagSeconds }]) => ({ labels: { queue }, value: lagSeconds }));
  return [
    gauge('shootkeeper_queue_jobs', 'Jobs on each queue.', jobs),
    gauge('shootkeeper_queue_lag_seconds', 'How long the oldest waiting job has waited.', lags),
  ];
}

export function deletionFamilies({ ended, forces }: DeletionStatistics): Family[] {
  return [durationFamily(ended), forceFamily(forces)];
}

function durationFamily(ended: DeletionStatistics['ended']): Family {
  const name = 'shootkeeper_deletion_duration_seconds';
  const samples = [false, true].flatMap((forced) => {
    const labels = { outcome: forced ? 'forced' : 'graceful' };
    const rows = ended.filter((row) => row.forced === forced);
    return [
      ...[...DELETION_BOUNDS, '+Inf'].map((le, index) => ({
        metricName: `${name}_bucket`,
        labels: { ...labels, le },
        value: countWhere(rows, ({ bucket }) => bucket <= index),
      })),
      // Whole seconds, since a sum of fractions in another order can come out lower, which would read as a reset.
      { metricName: `${name}_sum`, labels, value: Math.round(rows.reduce((sum, { seconds }) => sum + seconds, 0)) },
      { metricName: `${name}_count`, labels, value: countWhere(rows, () => true) },
    ];
  });
  return family('histogram', name, 'From the garden accepting a DELETE until the Shoot was gone.', samples);
}

function forceFamily(forces: DeletionStatistics['forces']): Family {
  const codeOf = (codes: string[] | null): string => FORCE_CODES.find((code) => codes?.includes(code)) ?? 'none';
  const samples = [...FORCE_CODES, 'none'].flatMap((code) =>
    Object.entries(FORCE_SOURCES).map(([reason, source]) => ({
      labels: { code, source },
      value: countWhere(forces, (row) => row.reason === reason && codeOf(row.codes) === code),
    })),
  );
  return family('counter', 'shootkeeper_forces_total', 'Forced deletions, each under its first listed code.', samples);
}
