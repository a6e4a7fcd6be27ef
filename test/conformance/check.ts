import assert from 'node:assert/strict';
import { GardenError, type GardenErrorKind } from '@app/gardener';
import type { OwnShoot, Site } from './own-shoot.js';
import type { Template } from './template.js';

export interface Context extends Site {
  shoot: OwnShoot;
  template: Template;
  /** Whether the project's dual approval keeps our user from deleting what it confirmed. */
  needsApprover: boolean;
  signal: AbortSignal;
}

export interface Check {
  name: string;
  /** If it fails, the checks after it in its group are skipped. */
  isNeeded?: boolean;
  run(context: Context): Promise<void>;
}

export interface Result {
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  detail?: string;
}

/** Thrown by a check that does not apply to this garden or template. */
export class Skip extends Error {}

/** Gives the refusal, and fails unless the request was refused in one of these ways. */
export async function refused(request: Promise<unknown>, ...ways: (GardenErrorKind | number)[]): Promise<GardenError> {
  const error = await request.then(
    () => assert.fail('The garden accepted the request, but shootkeeper expects a refusal.'),
    (reason) => reason,
  );
  if (!(error instanceof GardenError)) throw error;
  const isExpected = ways.some((way) => way === error.kind || way === error.status);
  assert(
    isExpected,
    `shootkeeper expects ${ways.join(' or ')}, but the garden answered ${error.status ?? 'nothing'}: ${error.gardenMessage}`,
  );
  return error;
}

/** Runs the checks in order. With a text in place of a context, it skips them all for that reason. */
export async function runChecks(checks: Check[], context: Context | string, report: (result: Result) => void) {
  for (const { name, isNeeded, run } of checks) {
    if (typeof context !== 'string' && context.signal.aborted) context = 'The run was interrupted.';
    if (typeof context === 'string') {
      report({ name, status: 'skipped', detail: context });
      continue;
    }
    const { signal } = context;
    try {
      await run(context);
      report({ name, status: 'passed' });
    } catch (error) {
      const isSkipped = error instanceof Skip || signal.aborted;
      const detail = signal.aborted ? 'The run was interrupted.' : (error as Error).message;
      report({ name, status: isSkipped ? 'skipped' : 'failed', detail });
      if (isNeeded && !isSkipped) context = 'A check that it builds on failed.';
    }
  }
}
