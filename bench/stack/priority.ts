import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { untilPasses } from '../../test/support/eventually.js';
import { familyOf } from './usage.js';

const { PRIORITY_LOW } = constants.priority;

/** Leaves a process of ours, and all that it has started, the CPU time that nothing else wants. It cannot be undone. */
export async function giveWay(root: number | undefined) {
  for (const pid of familyOf(root)) {
    for (const thread of readdirSync(`/proc/${pid}/task`)) setPriority(Number(thread), PRIORITY_LOW);
    // Where Linux shares CPU time by session, only the session's priority counts. It takes ten such changes a second.
    const session = `/proc/${pid}/autogroup`;
    if (existsSync(session)) await untilPasses(() => writeFileSync(session, String(PRIORITY_LOW)), { timeoutMs: 2000 });
  }
}
