import type { Difference } from '../model/cluster.js';
import { fieldOf, type JsonObject, objectsIn } from '../model/json.js';
import { fieldAt } from './fields.js';
import { extendsValue } from './lists.js';
import { formatPath, valueAt } from './paths.js';
import { parseVersion } from './versions.js';

/** What Gardener's maintenance takes out of a spec because the next minor version would refuse it. */
const RETIRED = [
  /^spec\.addons(\.|$)/,
  /\.featureGates\./,
  /^spec\.kubernetes\.kubeAPIServer\.(admissionPlugins\[[^\]]*\]|enableAnonymousAuthentication|watchCacheSizes\.default)$/,
  /^spec\.kubernetes\.kubeControllerManager\.podEvictionTimeout$/,
  /^spec\.kubernetes\.clusterAutoscaler\.maxEmptyBulkDelete$/,
  /^spec\.kubernetes\.kubeScheduler\.kubeMaxPDVols$/,
];

function minorOf(spec: JsonObject): number | undefined {
  return parseVersion(fieldOf(spec.kubernetes, 'version'))?.minor;
}

/** Whether a forced upgrade of an expired version explains the difference, so that nobody is called for it. */
export function isRetiredByUpgrade({ path, wanted, actual }: Difference, asked: JsonObject, live: JsonObject): boolean {
  if (minorOf(asked) === minorOf(live)) return false;
  const field = formatPath(path);
  if (field !== 'spec.dns.providers') return actual === undefined && RETIRED.some((pattern) => pattern.test(field));
  // `secretName` gives way to a `credentialsRef` to the same Secret.
  const migrated = objectsIn(wanted).map(({ secretName, ...provider }) => ({
    ...(secretName !== undefined && { credentialsRef: { apiVersion: 'v1', kind: 'Secret', name: secretName } }),
    ...provider,
  }));
  return extendsValue(actual, migrated, path);
}

/** A newer Gardener takes these out of every Shoot: fields that it no longer has, and settings that have no effect. */
export function isDroppedByGardener({ path, wanted, actual }: Difference, asked: JsonObject): boolean {
  if (actual !== undefined || path[0] !== 'spec') return false;
  const field = formatPath(path);
  if (field.startsWith('spec.addons.kubernetesDashboard.'))
    return valueAt(asked, ['addons', 'kubernetesDashboard', 'enabled']) !== true;
  if (field === 'spec.kubernetes.kubeAPIServer.enableAnonymousAuthentication') return wanted === false;
  return field === 'spec.kubernetes.clusterAutoscaler.maxEmptyBulkDelete' || !fieldAt(path.slice(1));
}
