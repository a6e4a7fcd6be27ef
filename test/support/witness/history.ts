import type { Evidence } from './evidence.js';

/** A history starts from nothing, each transition starts where the last ended, and it ends in the cluster's state. */
export function gapsInHistory({ clusters }: Evidence): string[] {
  return clusters.flatMap(({ id, state, transitions }) => {
    const gaps = [];
    let reached: string | null = null;
    for (const { from, to, reason } of transitions) {
      if (from !== reached) gaps.push(`cluster ${id} was ${reached}, but "${reason}" goes from ${from} to ${to}`);
      reached = to;
    }
    if (reached !== state) gaps.push(`cluster ${id} is ${state}, but its history ends at ${reached}`);
    return gaps;
  });
}
