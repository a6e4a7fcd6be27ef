import type { KubeconfigRequest, Principal } from '@app/contract';
import {
  boundFaults,
  brokenLocks,
  changedPaths,
  type Cluster,
  defaultsOf,
  desiredOf,
  expiryAfterRestore,
  isLocked,
  latestExpiry,
  lockFaults,
  locksOf,
  outlivesPlan,
  overrideFaults,
  parametersOf,
  type Plan,
  type Policy,
  sameJson,
  type Time,
} from '@app/lifecycle';
import type { PlanAndTenant, Write } from '../model/command.js';
import { DomainError, refuseAny } from '../model/domain-error.js';
import { entitlementObstacle } from './entitlements.js';
import { requireAdmin } from './roles.js';

type Subject = Omit<Cluster, 'spec'>;

/** The grace period that counts as asked for. The policy's floor keeps a provisioner from bringing force forward. */
export function graceFor(caller: Principal, { grace }: Policy, asked: number | undefined): number | undefined {
  if (asked === undefined || grace.minSeconds === undefined || caller.role === 'admin') return asked;
  // A negative grace period counts as 1.
  return Math.max(asked < 0 ? 1 : asked, grace.minSeconds);
}

/** The kubeconfig to ask Gardener for. Like Gardener, a plan shortens its life and does not refuse it. */
export function kubeconfigUnder(
  plan: Plan | null,
  { access, expirationSeconds }: KubeconfigRequest,
): KubeconfigRequest {
  const { access: allowed = [access], maxSeconds = Infinity } = plan?.kubeconfig ?? {};
  if (allowed.includes(access)) return { access, expirationSeconds: Math.min(expirationSeconds, maxSeconds) };
  const advice = allowed.length > 0 ? `Ask for ${allowed.join()} access.` : 'It allows none at all.';
  throw DomainError.forbidden(
    `The plan ${plan?.name} allows no kubeconfig with ${access} access. ${advice}`,
    'not_entitled',
  );
}

function locked(fields: string[]): DomainError {
  const message = `Only an admin may change what is locked on this cluster: ${fields.join(', ')}.`;
  return DomainError.forbidden(message, 'locked', { fields });
}

/** The cluster may not have taken its tenant's latest labels yet, and those are locked all the same. */
function locksOn({ terms }: Subject, { plan, tenant }: PlanAndTenant): string[] {
  return locksOf({ terms: { ...terms, tenantLabels: { ...terms.tenantLabels, ...tenant.labels } } }, plan);
}

/** Why the plan or the tenant rules out an action that takes no input, or null if neither does. */
export function boundsObstacle(
  caller: Principal,
  action: string,
  cluster: Subject,
  planAndTenant: PlanAndTenant,
  now: Time,
): DomainError | null {
  const { plan, tenant } = planAndTenant;
  const isBound = caller.role === 'provisioner';
  // A lock on the whole spec is not meant to stop hibernation, which has routes of its own.
  const locks = isBound ? locksOf(cluster, plan).filter((lock) => lock !== 'spec') : [];
  const lockOn = (field: string): DomainError | null =>
    isLocked(locks, plan, field.split('.')) ? locked([field]) : null;
  if (action === 'protect' || action === 'unprotect') return lockOn('deletionProtection');
  if (action === 'hibernate' || action === 'wake') return lockOn('spec.hibernation.enabled');
  if (action === 'kubeconfig' && plan?.kubeconfig?.access?.length === 0)
    return DomainError.forbidden(`The plan ${plan.name} allows no kubeconfig.`, 'not_entitled');
  if (action !== 'restore') return null;

  const expiresAt = expiryAfterRestore(plan, cluster, now);
  const isOver = isBound && outlivesPlan(plan, { ...cluster, expiresAt }, cluster.expiresAt);
  const message = `Cluster ${cluster.name} has had the whole lifetime of its plan, so only an admin may restore it.`;
  return (
    entitlementObstacle(tenant, cluster) ??
    (expiresAt === cluster.expiresAt ? null : lockOn('expiresAt')) ??
    (isOver ? DomainError.conflict('not_restorable', message) : null)
  );
}

/** A new cluster is held against what it would have had if its caller had chosen nothing. */
export function startOf({ before, after }: Write, { plan, tenant }: PlanAndTenant): Cluster {
  return before ?? { ...after, ...defaultsOf(plan, tenant, after.createdAt), terms: { ...after.terms, locked: [] } };
}

export function admitLocks(caller: Principal, write: Write, planAndTenant: PlanAndTenant): void {
  const [before, { after }] = [startOf(write, planAndTenant), write];
  if (!sameJson(before.terms.locked, after.terms.locked)) {
    if (caller.role !== 'admin') throw locked(['locked']);
    refuseAny(lockFaults(after.terms.locked, planAndTenant.plan, after.spec));
  }
  const locks = caller.role === 'admin' ? [] : locksOn(before, planAndTenant);
  if (locks.length === 0) return;
  // Both what would change on the Shoot, and what would change on record.
  const written = [before, write.stored ?? before].flatMap((each) => changedPaths(desiredOf(each), desiredOf(after)));
  const broken = brokenLocks(locks, planAndTenant.plan, { before, after, written });
  if (broken.length > 0) throw locked(broken);
}

/** What a plan fixes or bounds binds an admin too, short of an override. */
export function admitChoices(caller: Principal, { before, after }: Write, { plan }: PlanAndTenant): void {
  if (!plan) {
    if (!sameJson(before?.spec, after.spec)) requireAdmin(caller, 'change the spec of a cluster that has no plan');
    return;
  }
  const { spec } = before ?? plan;
  const limit = latestExpiry(plan, after.createdAt);
  const message = `must be set, and no later than ${limit}: the plan ${plan.name} bounds the lifetime of its clusters`;
  refuseAny([
    ...overrideFaults(plan, spec, after.spec, parametersOf(plan)),
    ...boundFaults(plan, spec, after.spec),
    ...(outlivesPlan(plan, after, before?.expiresAt) ? [{ path: 'expiresAt', message }] : []),
  ]);
}
