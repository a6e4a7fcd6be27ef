import { show } from '../statistics.js';
import { DELETIONS, timeDeletions, timedDeletions, type Plan } from './burst.js';
import type { Row } from './row.js';

const releaseCpuMs = new Map<Plan, number>();

/** It runs twice: on a stack of 0.1.0, with that release's own schema, and then on one of this checkout. */
export const cpu: Row = async function* (stack, { burst: count }) {
  for (const plan of ['small', 'standard'] as const) {
    const what = DELETIONS[plan];
    const { ms, cpuMs, cpuDetail } = timedDeletions.get(stack)?.[plan] ?? (await timeDeletions(stack, plan, count));
    if (stack.options.release) {
      releaseCpuMs.set(plan, cpuMs);
      const detail = `${cpuDetail}; ${show((count * 1000) / ms)} deletions a second`;
      yield { what: `0.1.0's CPU time for one ${what}`, value: cpuMs, unit: 'ms', detail };
      continue;
    }
    const releaseMs = releaseCpuMs.get(plan);
    if (releaseMs === undefined) throw new Error('There is nothing to compare with, since the run of 0.1.0 failed.');
    releaseCpuMs.delete(plan);
    yield {
      ...{ what: `CPU time for one ${what}`, value: cpuMs / releaseMs, unit: "of 0.1.0's" },
      ...{ target: ['at most', 0.5], headline: 4, detail: `${show(cpuMs)} against ${show(releaseMs)} ms` },
    };
  }
};
