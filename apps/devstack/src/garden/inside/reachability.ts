import { TASKS } from '../gardenlet/flows.js';
import { scriptOf } from '../gardenlet/script.js';
import type { Route } from '../kube/route.js';
import type { Shoot } from '../shoot.js';

export type AddressName = 'external' | 'internal';

/** A deletion wakes a hibernated control plane as its first task, while `status.hibernated` stays true. */
export function isUp(shoot: Shoot, address: AddressName): boolean {
  const { hibernated, lastOperation: last, lastErrors = [] } = shoot.status ?? {};
  const script = scriptOf(shoot);
  if (script.has('drops-api-server') && isPastApiServer(shoot)) return false;
  // Each attempt starts from progress 0, but one that got as far as cleaning up has left the control plane awake.
  const hasCleaned = lastErrors.some(({ taskID }) => taskID === TASKS.cleanResources || taskID === TASKS.cleanApis);
  const isWoken = last?.type === 'Delete' && (last.progress > 0 || hasCleaned);
  const isCut = script.has('unreachable') && (script.get('unreachable') ?? address) === address;
  // Hibernation removes both DNS records, and a deletion restores only the internal one.
  return !isCut && (!hibernated || (isWoken && address === 'internal'));
}

/** The task's error stays listed through a retry and a force, which do not bring the API server back. */
function isPastApiServer({ status }: Shoot): boolean {
  const { lastOperation: last, lastErrors = [] } = status ?? {};
  const task = TASKS.destroyInfrastructure;
  if (last?.type !== 'Delete') return false;
  return last.state === 'Succeeded' || last.description === task || lastErrors.some(({ taskID }) => taskID === task);
}

/** Gardener's viewer role leaves out the kinds that are encrypted in etcd, and is deleted before the API server is. */
export function isHiddenFromViewers(shoot: Shoot, { resource }: Route): boolean {
  const script = scriptOf(shoot);
  if (!resource) return false;
  if (script.has('viewer-denied') && (script.get('viewer-denied')?.split('+').includes(resource) ?? true)) return true;
  const encrypted = shoot.spec.kubernetes?.kubeAPIServer?.encryptionConfig?.resources ?? [];
  return encrypted.some((name) => name.split('.')[0] === resource);
}
