import { type CleanerSpec, FileSource, type Match, planRun, refOf, Sandbox, warningsOf } from '@app/cleaner';
import type { JsonObject } from '@app/lifecycle';
import { table } from '../terminal/table.js';
import { print, tell, warn } from '../terminal/text.js';
import { readCleaner, readObjects } from './read-files.js';

/** Prints the matches on standard output. Warnings, and what the scripts print, go to standard error. */
export async function testCleaner(cleanerFile: string, objectFiles: string[], format: 'table' | 'json'): Promise<void> {
  const spec = await readCleaner(cleanerFile);
  const objects = (await Promise.all(objectFiles.map(readObjects))).flat();
  [...warningsOf(spec), ...differencesFromCluster(spec, objects)].forEach(warn);

  const sandbox = new Sandbox({ now: new Date() });
  try {
    const { due, refusal, scanned } = await planRun(
      { ...spec, occurrenceThreshold: 1 },
      new FileSource(objects),
      sandbox,
    );
    if (refusal) warn(refusal);
    if (scanned === 0)
      warn(`No selector's group, kind, namespace and labels fit any of the ${objects.length} objects.`);
    const matches = due.map(({ object, transformed }) => ({ ...refOf(object), transformed }));
    print(format === 'json' ? JSON.stringify({ matches }, null, 2) : tableOf(due));
  } finally {
    if (sandbox.output) tell(sandbox.output.trimEnd().replaceAll('\t', ' '));
    await sandbox.close();
  }
}

function differencesFromCluster(
  { occurrenceThreshold, resourcePolicySet }: CleanerSpec,
  objects: JsonObject[],
): string[] {
  const differences: string[] = [];
  if ((occurrenceThreshold ?? 1) > 1) {
    differences.push(`In a cluster, an object must match ${occurrenceThreshold} runs in a row before it is acted on.`);
  }
  const selectsNamespaces = resourcePolicySet.resourceSelectors.some(({ namespaceSelector }) => namespaceSelector);
  if (selectsNamespaces && !objects.some(({ kind }) => kind === 'Namespace')) {
    differences.push('The files hold no Namespace, so namespaceSelector selects nothing. Add the Namespaces.');
  }
  return differences;
}

function tableOf(matches: Match[]): string {
  if (matches.length === 0) return 'No object matches.';
  return table(matches, {
    KIND: ({ object }) => refOf(object).kind,
    NAMESPACE: ({ object }) => refOf(object).namespace,
    NAME: ({ object }) => refOf(object).name,
    MESSAGE: ({ message }) => message,
  });
}
