import type { Difference } from '../model/cluster.js';
import { fieldOf, type JsonObject, objectsIn } from '../model/json.js';
import { extendsValue } from './lists.js';
import { formatPath } from './paths.js';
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
