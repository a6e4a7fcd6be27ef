import type { Shoot } from '../shoot.js';
import type { Fault } from './faults.js';
import { TASKS, type Task } from './flows.js';

const INFRASTRUCTURE = { kind: 'Infrastructure', reconciling: 'Error reconciling infrastructure' };
const WORKER = { kind: 'Worker', reconciling: 'Error reconciling Worker' };
const DNS_RECORD = { kind: 'DNSRecord', reconciling: 'Error reconciling DNSRecord' };

// The tasks that wait for an extension's object.
const RECONCILED: Partial<Record<Task, typeof WORKER>> = { infrastructure: INFRASTRUCTURE, workers: WORKER };
const DELETED: typeof RECONCILED = {
  destroyInfrastructure: INFRASTRUCTURE,
  destroyWorkers: WORKER,
  dropDns: DNS_RECORD,
};

/** An entry of `lastErrors` as Gardener words it. Only the extension's prefix tells which operation raised it. */
export function describeFault({ metadata, status }: Shoot, task: Task, { text, codes, isRepeated }: Fault): string {
  const [reconciled, deleted] = codes ? [RECONCILED[task], DELETED[task]] : [];
  const name = `${status?.technicalID}/${metadata.name}`;
  const parts = [`task "${TASKS[task]}" failed`];
  if (reconciled) {
    const waiting = `Error while waiting for ${reconciled.kind} ${name} to become ready`;
    parts.push(waiting, 'error during reconciliation', reconciled.reconciling);
  }
  if (deleted) {
    parts.push(
      `Failed to delete ${deleted.kind} ${name}`,
      isRepeated ? deleted.reconciling : `Error deleting ${deleted.kind}`,
    );
  }
  return [...parts, text].join(': ');
}
