import { type CleanerManifest, cleanerManifestSchema } from './manifest.js';

const TERMINATING_FOR_OVER_FIVE_MINUTES = `function evaluate(obj)
  local stamp = obj.metadata.deletionTimestamp
  if stamp == nil then return { matching = false } end
  local year, month, day, hour, min, sec = stamp:match("^(%d+)-(%d+)-(%d+)T(%d+):(%d+):(%d+)")
  local deadline = os.time({ year = year, month = month, day = day, hour = hour, min = min, sec = sec })
  -- Kubernetes stamps the time of the request plus the grace period, even a negative one.
  local seconds = os.time() - (deadline - (obj.metadata.deletionGracePeriodSeconds or 0))
  return { matching = seconds > 300, message = "Terminating for " .. math.floor(seconds / 60) .. " minutes" }
end
`;

const terminatingPods = cleanerManifestSchema.parse({
  apiVersion: 'apps.projectsveltos.io/v1alpha1',
  kind: 'Cleaner',
  metadata: { name: 'terminating-pods' },
  spec: {
    schedule: '*/15 * * * *',
    resourcePolicySet: {
      resourceSelectors: [
        { group: '', version: 'v1', kind: 'Pod', excludeDeleted: false, evaluate: TERMINATING_FOR_OVER_FIVE_MINUTES },
      ],
    },
    action: 'Delete',
    deleteOptions: { gracePeriodSeconds: 0, propagationPolicy: 'Background' },
  },
});

/** None of these may strip a finalizer: that of a Service or a volume guards something in the cloud account. */
export const BUILT_IN_CLEANERS: ReadonlyMap<string, CleanerManifest> = new Map([['terminating-pods', terminatingPods]]);
