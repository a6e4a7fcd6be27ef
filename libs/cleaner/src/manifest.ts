import { z } from 'zod';
import { LABEL_KEY, LABEL_VALUE, parseLabelSelector } from './label-selector.js';
import { parseSchedule } from './schedule.js';

const MAX_SCRIPT_CHARS = 100_000;

/** Text that `parse` accepts. Its complaint becomes the message. */
function readableAs(what: string, parse: (text: string) => unknown): z.ZodString {
  return z
    .string()
    .max(1000, { abort: true })
    .superRefine((text, context) => {
      try {
        parse(text);
      } catch (error) {
        const cause = (error as Error).message.replace(/^CronPattern: /, '');
        context.addIssue({ code: 'custom', message: `"${text}" is not ${what}: ${cause}` });
      }
    });
}

function oneOf<const T extends readonly [string, ...string[]]>(
  what: string,
  values: T,
): z.ZodEnum<z.core.util.ToEnum<T[number]>> {
  return z.enum(values, {
    error: ({ input }) =>
      `${typeof input === 'string' ? `"${input.slice(0, 100)}" is not ${what}: it ` : ''}must be one of ${values.join(', ')}`,
  });
}

/** Like Kubernetes, reads a key with nothing after it as a key left out. */
function withDefault<T extends z.ZodType>(schema: T, fallback: z.output<T>): z.ZodType<z.output<T>> {
  return z.preprocess((value) => value ?? undefined, schema.default(fallback as never));
}

function unsupported(field: string): z.ZodType<null | undefined> {
  const error = `${field} is not supported, and the Cleaner would select other objects without it. Remove it, and what the script reads from it`;
  return z.null({ error }).optional();
}

const script = z.string().max(MAX_SCRIPT_CHARS).nullish();
const count = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

const labelFilter = z.strictObject({
  key: z.string().regex(LABEL_KEY, 'must be a Kubernetes label key'),
  operation: oneOf('an operation', ['Equal', 'Different', 'Has', 'DoesNotHave']),
  value: z.string().regex(LABEL_VALUE, 'must be a Kubernetes label value').nullish(),
});

const resourceSelector = z.strictObject({
  group: withDefault(
    z.string().regex(/^([a-z0-9][a-z0-9.-]{0,252})?$/, 'must be an API group such as apps, or "" for the core group'),
    '',
  ),
  version: z.string().regex(/^([a-z][a-z0-9-]{0,62})?$/, 'must be an API version such as v1, without its group'),
  kind: z.string().regex(/^[A-Za-z][A-Za-z0-9-]{0,62}$/, 'must be a kind such as Pod'),
  namespace: z
    .string()
    .regex(/^([a-z0-9][a-z0-9-]{0,62})?$/, 'must be the name of a namespace')
    .nullish(),
  namespaceSelector: readableAs('a label selector', parseLabelSelector).nullish(),
  labelFilters: z.array(labelFilter).max(100).nullish(),
  evaluate: script,
  excludeDeleted: withDefault(z.boolean(), true),
  includeEvents: z.boolean().nullish(),
  metricSource: unsupported('metricSource'),
  metricQueries: unsupported('metricQueries'),
  logSource: unsupported('logSource'),
});

const cleanerSpec = z
  .strictObject({
    resourcePolicySet: z.strictObject({
      resourceSelectors: z.array(resourceSelector).min(1).max(100),
      aggregatedSelection: script,
    }),
    action: withDefault(oneOf('an action', ['Scan', 'Delete', 'Transform']), 'Delete'),
    transform: script,
    deleteOptions: z
      .strictObject({
        gracePeriodSeconds: z.int().nullish(),
        propagationPolicy: oneOf('a propagation policy', ['Orphan', 'Background', 'Foreground']).nullish(),
      })
      .nullish(),
    schedule: readableAs('a cron schedule', parseSchedule).nullish(),
    startingDeadlineSeconds: count.nullish(),
    occurrenceThreshold: count.nullish(),
    blastRadiusLimit: z
      .strictObject({ maxCount: count.nullish(), maxPercentage: z.int().min(1).max(100).nullish() })
      .nullish(),
    notifications: z.array(z.looseObject({})).nullish(),
    storeResourcePath: z.string().nullish(),
    rollback: z.looseObject({}).nullish(),
  })
  .refine((spec) => spec.action !== 'Transform' || spec.transform?.trim(), {
    path: ['transform'],
    error: 'is required for the action Transform',
  });

/** k8s-cleaner's manifest. `metadata` and `status` may hold whatever `kubectl get -o yaml` put there. */
export const cleanerManifestSchema = z
  .strictObject({
    apiVersion: z.literal('apps.projectsveltos.io/v1alpha1'),
    kind: z.literal('Cleaner'),
    metadata: z.looseObject({ name: z.string().nullish() }).nullish(),
    spec: cleanerSpec,
    status: z.looseObject({}).nullish(),
  })
  .meta({ id: 'CleanerManifest' });

export type CleanerManifest = z.output<typeof cleanerManifestSchema>;
export type CleanerSpec = CleanerManifest['spec'];
export type ResourceSelector = z.output<typeof resourceSelector>;
