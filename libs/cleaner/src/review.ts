import type { FieldError } from '@app/contract';
import { Sandbox } from './lua/sandbox.js';
import type { CleanerSpec } from './manifest.js';

const SELECTORS = 'spec.resourcePolicySet.resourceSelectors';

function scriptsOf({ resourcePolicySet, transform }: CleanerSpec): { path: string; entry: string; source: string }[] {
  return [
    ...resourcePolicySet.resourceSelectors.map(({ evaluate }, i) => ({
      path: `${SELECTORS}[${i}].evaluate`,
      entry: 'evaluate',
      source: evaluate ?? '',
    })),
    {
      path: 'spec.resourcePolicySet.aggregatedSelection',
      entry: 'evaluate',
      source: resourcePolicySet.aggregatedSelection ?? '',
    },
    { path: 'spec.transform', entry: 'transform', source: transform ?? '' },
  ].filter(({ source }) => source !== '');
}

/** Compiles each script without running it. Lines count from the script's first. */
export async function syntaxErrorsOf(spec: CleanerSpec): Promise<FieldError[]> {
  const sandbox = new Sandbox({ now: new Date() });
  const errors: FieldError[] = [];
  try {
    for (const { path, source } of scriptsOf(spec)) {
      const error = await sandbox.syntaxErrorOf(source);
      if (error) errors.push({ path, message: `Lua syntax error at ${error}` });
    }
  } finally {
    await sandbox.close();
  }
  return errors;
}

/** What is allowed, but will not do what its author probably expects. */
export function warningsOf(spec: CleanerSpec): string[] {
  const { resourceSelectors, aggregatedSelection } = spec.resourcePolicySet;
  const warnings: string[] = [];
  const seesDeleted = resourceSelectors.some(({ excludeDeleted }) => !excludeDeleted);
  const neverMatches =
    'mentions deletionTimestamp, but excludeDeleted is true (the default), so it never sees an object that is being deleted. Set excludeDeleted: false.';

  resourceSelectors.forEach(({ evaluate, excludeDeleted, includeEvents }, i) => {
    if (excludeDeleted && evaluate?.includes('deletionTimestamp'))
      warnings.push(`${SELECTORS}[${i}].evaluate ${neverMatches}`);
    if (!includeEvents && /pairs\(events\)|#events\b/.test(evaluate ?? '')) {
      warnings.push(`${SELECTORS}[${i}].evaluate reads events, which stays empty without includeEvents: true.`);
    }
  });
  for (const { path, entry, source } of scriptsOf(spec)) {
    if (!source.includes(entry)) warnings.push(`${path} defines no function ${entry}, so its runs will fail.`);
    if (!path.startsWith(SELECTORS) && !seesDeleted && source.includes('deletionTimestamp')) {
      warnings.push(`${path} ${neverMatches}`);
    }
  }
  for (const field of ['notifications', 'storeResourcePath', 'rollback'] as const) {
    if (spec[field]) warnings.push(`spec.${field} is ignored: runs are kept in the cluster's history instead.`);
  }
  if (spec.transform && spec.action !== 'Transform') {
    warnings.push(`spec.transform is ignored, because the action is ${spec.action}.`);
  }
  if ((spec.deleteOptions?.gracePeriodSeconds ?? 0) < 0) {
    warnings.push('spec.deleteOptions.gracePeriodSeconds is negative, which counts as 1.');
  }
  if (spec.action === 'Delete' && !aggregatedSelection) {
    for (const { kind, evaluate, labelFilters, namespace, namespaceSelector } of resourceSelectors) {
      if (evaluate || labelFilters?.length || namespace || namespaceSelector) continue;
      warnings.push(`Nothing narrows the selector for ${kind}, so this deletes every ${kind} in the cluster.`);
    }
  }
  return warnings;
}
