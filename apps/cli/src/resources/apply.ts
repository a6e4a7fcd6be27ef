import { type Client, ProblemError } from '@app/client';
import { connect } from '../api/connect.js';
import { explain, reportFailure } from '../api/explain.js';
import { Refusal } from '../errors.js';
import { type Output, show } from '../terminal/output.js';
import { countOf, oneLine, tell, warn } from '../terminal/text.js';
import { batchOf, keyOf, type Resource } from './batch.js';
import { readDocuments } from './documents.js';
import { putResource } from './kinds.js';
import { type Preview, preview } from './preview.js';

export interface ApplyOptions extends Output {
  file: string[];
  dryRun?: boolean;
}

type Step = Preview & { resource: Resource };

export async function apply(options: ApplyOptions): Promise<void> {
  const client = connect();
  const steps = await checkAll(client, batchOf(await readDocuments(options.file)));
  if (!options.dryRun) await storeAll(client, steps);

  const items = steps.map(({ resource: { kind, name }, result, stored }) => ({ kind, name, result, resource: stored }));
  const lines = items.map((item) => `${keyOf(item)} ${item.result}${options.dryRun ? ' (dry run)' : ''}`);
  await show({ items }, options, () => lines.join('\n'));
}

/** Reports every faulty document, not only the first. */
async function checkAll(client: Client, batch: Resource[]): Promise<Step[]> {
  const newKeys = new Set<string>();
  const steps: Step[] = [];
  for (const resource of batch) {
    try {
      const step = { resource, ...(await preview(client, resource, newKeys)) };
      if (step.result === 'created') newKeys.add(keyOf(resource));
      for (const warning of (step.stored.warnings ?? []) as string[]) warn(oneLine(`${keyOf(resource)}: ${warning}`));
      steps.push(step);
    } catch (error) {
      if (!isAboutTheDocument(error)) throw error;
      // The documents that name this one are not at fault.
      newKeys.add(keyOf(resource));
      reportFailure(`${resource.source} (${keyOf(resource)})`, explain(error));
    }
  }
  if (steps.length === batch.length) return steps;
  throw new Refusal(
    `Nothing was stored: faults in ${batch.length - steps.length} of ${countOf(batch.length, 'document')}.`,
  );
}

function isAboutTheDocument(error: unknown): error is Error {
  if (error instanceof ProblemError) return [400, 409, 413, 422].includes(error.status);
  return error instanceof Refusal;
}

async function storeAll(client: Client, steps: Step[]): Promise<void> {
  const stored: string[] = [];
  for (const step of steps.filter(({ result }) => result !== 'unchanged')) {
    const key = keyOf(step.resource);
    step.stored = await putResource(client, step.resource).catch((error: unknown) => {
      tell(`Stopped at ${key}, having stored: ${stored.join(', ') || 'nothing'}. It is safe to apply again.`);
      throw error;
    });
    stored.push(key);
  }
}
