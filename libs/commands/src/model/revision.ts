import { hash } from 'node:crypto';
import { canonicalJson, type Cluster } from '@app/lifecycle';
import { DomainError } from './domain-error.js';

/** It covers only the fields that an update can change, so Gardener's progress never makes a caller's copy stale. */
export function revisionOf(cluster: Cluster): string {
  const { spec, labels, annotations, policy, deletionProtection, expiresAt, terms } = cluster;
  const fields = canonicalJson([spec, labels, annotations, policy, deletionProtection, expiresAt, ...terms.locked]);
  return hash('sha256', fields, 'base64url').slice(0, 22);
}

export function refuseIfStale(cluster: Cluster, revisions: string[] | undefined): void {
  if (!revisions || revisions.includes(revisionOf(cluster))) return;
  const message = 'The cluster has changed since you read it. GET it again, and send its new ETag.';
  throw new DomainError('stale', 'stale', message);
}
