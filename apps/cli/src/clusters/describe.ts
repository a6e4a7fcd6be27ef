import { type Cluster, type Operation, type Schemas, standstillOf } from '@app/client';
import { describeAdvice } from './advice.js';
import { aligned, type Columns, fields, pairs, section, table } from '../terminal/table.js';
import { oneLine } from '../terminal/text.js';
import { duration, moment, relative } from '../terminal/time.js';

const POOL_COLUMNS: Columns<Schemas['WorkerPool']> = {
  NAME: ({ name }) => name,
  MIN: ({ minimum }) => minimum,
  MAX: ({ maximum }) => maximum,
  MACHINE: ({ machineType }) => machineType,
  IMAGE: ({ image }) => image && [image.name, image.version].filter(Boolean).join('@'),
  KUBERNETES: ({ kubernetesVersion }) => kubernetesVersion,
};

export function describeCluster(cluster: Cluster): string {
  const { attention, deletion, shoot, operation } = cluster;
  const head = fields({
    Name: cluster.name,
    ID: cluster.id,
    Namespace: cluster.namespace,
    Tenant: cluster.tenant,
    State: cluster.state,
    Operation: operation && describeOperation(operation),
    Plan: cluster.plan && `${cluster.plan}, revision ${cluster.planRevision}${cluster.outdated ? ' (outdated)' : ''}`,
    Parameters: pairs(cluster.parameters),
    Locked: cluster.locked.join(','),
    Policy: cluster.policy,
    'External ID': cluster.externalId,
    Labels: pairs(cluster.labels),
    Protected: cluster.deletionProtection ? 'yes' : 'no',
    Hold: cluster.hold && !deletion ? 'stops the next deletion, until an operator lifts it' : null,
    Expires: moment(cluster.expiresAt),
    'Gardener deletes it': moment(shoot?.expiresAt),
    [cluster.origin === 'adopted' ? 'Adopted' : 'Created']: moment(cluster.createdAt),
    Closed: moment(cluster.closedAt),
  });
  const errors = shoot?.lastErrors.map(({ codes, description }) => [codes?.join(','), description]) ?? [];
  return [
    head,
    ...section('Needs attention', attention ? describeAttention(attention) : ''),
    ...section('Warnings', aligned((cluster.warnings ?? []).map(({ path, message }) => [path, message]))),
    ...section('Deletion', deletion ? describeDeletion(deletion) : ''),
    ...section('Outlook', describeOutlook(cluster)),
    ...describeAdvice(cluster, attention?.actions ?? []),
    ...section('Shoot', shoot ? describeShoot(shoot) : ''),
    ...section('Worker pools', shoot?.workers?.length ? table(shoot.workers, POOL_COLUMNS) : ''),
    ...section("Gardener's errors", aligned(errors)),
  ].join('\n\n');
}

export function describeAttention({ reason, since, summary, report }: Schemas['Attention']): string {
  return fields({ Reason: reason, Since: moment(since), Problem: summary, 'Gardener says': report });
}

/** In a few words, for a table. */
export function describeNextStep(deletion: Cluster['deletion']): string | null {
  const step = deletion?.nextStep;
  if (!step) return deletion?.hold ? 'on hold' : null;
  const waits = step.waitsFor.map(({ type }) => (type === 'hold' ? 'on hold' : `waits for ${type}`));
  return [[step.action, step.at && relative(step.at)].filter(Boolean).join(' '), ...new Set(waits)].join(', ');
}

/** The next step, and all that it or a later step waits for. */
export function describeOutlook(cluster: Cluster): string {
  const { deletion, closedAt } = cluster;
  if (!deletion || closedAt) return '';
  const { nextStep, brakes, approvals, approvalsNeeded } = deletion;
  const waits = new Set([...(nextStep?.waitsFor ?? []), ...brakes].map(({ message }) => oneLine(message)));
  const names = approvals.map(({ by }) => by).join(', ');
  return aligned([
    ['Next step:', nextStep ? describeNextStep(deletion) : `None is planned. ${standstillOf(cluster)}.`],
    ...[...waits].map((message) => ['Waits for:', message]),
    ...(approvalsNeeded > 1 && names ? [['Approvals:', `${approvals.length} of ${approvalsNeeded}, by ${names}`]] : []),
  ]);
}

function describeOperation({ type, status, progress, error }: Operation): string {
  return `${type} ${status}${status === 'running' ? `, ${progress}%` : ''}${error ? `: ${error.message}` : ''}`;
}

function describeDeletion(deletion: Schemas['Deletion']): string {
  const { gracePeriodSeconds } = deletion;
  return fields({
    Requested: `${moment(deletion.requestedAt)} by ${deletion.requestedBy}`,
    'Retained until': moment(deletion.purgeAt),
    Started: moment(deletion.startedAt),
    'Grace period': gracePeriodSeconds === null ? 'none: only a person can force' : duration(gracePeriodSeconds),
    'Grace ends': moment(deletion.graceEndsAt),
    Retries: deletion.retries || null,
    'Cleaners ran': deletion.unblocked.length > 0 ? 'yes' : null,
    Forced: moment(deletion.forcedAt),
  });
}

function describeShoot({ lastOperation: last, healthy, ...shoot }: Schemas['ShootSummary']): string {
  const rotations = Object.entries(shoot.credentials ?? {}).flatMap(([name, { phase }]) =>
    phase ? [[name, phase] as const] : [],
  );
  return fields({
    UID: shoot.uid,
    'Technical ID': shoot.technicalId,
    Kubernetes: shoot.kubernetesVersion,
    'Version expires': moment(shoot.versionExpiresAt),
    Rotations: pairs(Object.fromEntries(rotations)),
    'API server': shoot.apiServerUrl,
    Healthy: healthy === null ? null : healthy ? 'yes' : 'no',
    'Last operation': last && `${last.type ?? ''} ${last.state}: ${last.description ?? ''}`,
  });
}
