import type { Schemas } from '@app/client';
import { aligned, fields, section } from '../terminal/table.js';
import { moment } from '../terminal/time.js';

type Leak = Schemas['Leak'];

const CAUSES: Record<Leak['cause'], string> = {
  forced: 'the deletion was forced',
  released: 'the cluster was released during its deletion',
  left_behind: 'a graceful deletion left resources behind',
};

/** How many resources are left, by the cloud account if there is one. A failed check never reads as 0. */
export function leftOf({ cloud, resources, stockTakenAt }: Leak): string | number {
  if (!cloud?.checkedAt) return stockTakenAt ? resources.length : 'unknown';
  const left = cloud.resources.filter(({ ownership, goneAt }) => ownership === 'owned' && goneAt === null).length;
  if (!cloud.error) return left;
  return left > 0 ? `${left} or more` : 'unknown';
}

export function describeLeak(leak: Leak): string {
  const { cloud, listing } = leak;
  const noInventory = leak.cause === 'left_behind' ? null : 'never, so there may be resources that are not listed';
  const head = fields({
    ID: leak.id,
    Cluster: `${leak.clusterName} (${leak.clusterId})`,
    Namespace: leak.namespace,
    Tenant: leak.tenant,
    Cause: CAUSES[leak.cause],
    'Technical ID': leak.technicalId,
    Successor:
      leak.successor && `${leak.successor}. This live cluster has the same tags, so delete nothing by tag or name.`,
    Provider: leak.provider,
    Region: leak.region,
    Credentials: leak.credentialsBinding,
    Reported: moment(leak.createdAt),
    'Inventory taken': moment(leak.stockTakenAt) ?? noInventory,
    'Cloud account': cloud?.account ?? 'none, so shootkeeper has not checked the cloud',
    Checked: cloud && (moment(cloud.checkedAt) ?? 'not yet'),
    'Check failed': cloud?.error,
    Resolved: leak.resolvedAt && `${moment(leak.resolvedAt)} by ${leak.resolvedBy}`,
    Note: leak.note,
  });
  const inCloud = cloud?.resources.map(({ type, id, ownership, goneAt, name }) => [
    type,
    id,
    goneAt ? 'gone' : ownership,
    name ?? '',
  ]);
  return [
    head,
    ...section('In the cloud account', aligned(inCloud ?? [])),
    ...section('Resources', aligned(leak.resources.map(({ type, name, id }) => [type, name, id]))),
    ...section('List them yourself', listing.commands.length > 0 ? [listing.note, ...listing.commands].join('\n') : ''),
  ].join('\n\n');
}
