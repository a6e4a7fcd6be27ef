// The parts of a question that the command asks before it deletes or changes clusters.
import type { Cluster } from '@app/client';
import { aligned } from '../terminal/table.js';
import { duration } from '../terminal/time.js';
import { verdictOn } from './advice.js';
import { fullName } from './find.js';

/** Unprotecting a cluster that has expired is a delete. */
export function isDeletedByUnprotect(cluster: Cluster): boolean {
  return verdictOn(cluster, 'unprotect')?.retentionSeconds !== undefined;
}

export function wayBack(clusters: Cluster[], action: 'delete' | 'unprotect'): string {
  const seconds = clusters.map((cluster) => verdictOn(cluster, action)?.retentionSeconds ?? 0);
  const [least, most] = [Math.min(...seconds), Math.max(...seconds)];
  if (least > 0) return `A restore is possible for ${least < most ? 'at least ' : ''}${duration(least)}.`;
  return most > 0 ? 'For those without retention, this cannot be undone.' : 'This cannot be undone.';
}

/** What a question shows, so that the user sees what the names were taken to mean. */
export function lineUp(clusters: Cluster[]): string {
  return aligned(clusters.map((each) => [`  ${fullName(each)}`, `tenant ${each.tenant}`, each.state, each.id]));
}
