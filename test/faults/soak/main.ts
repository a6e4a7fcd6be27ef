// npm run soak: cluster lives under a seeded mix of faults. It exits with 0 only if nothing went wrong.
import { mkdir, writeFile } from 'node:fs/promises';
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { gatherEvidence } from '../../support/gather-evidence.js';
import { offerSharedServers } from '../../support/server-host.js';
import type { Evidence } from '../../support/witness.js';
import { Stage } from '../support/stage.js';
import { parseOptions, USAGE } from './options.js';
import { planOf } from './plan.js';
import { countTable, findings, resumeTable } from './report.js';
import { Run } from './run.js';
import { isClean, tallyOf } from './tally.js';

const EVIDENCE_DIR = 'reports/soak';
/** After the time is up, how long the last lives and the gathering of evidence may take. */
const OVERTIME_MS = 300_000;

async function soak({ lives, seed, minutes, faults }: ReturnType<typeof parseOptions>) {
  console.log(`${lives} lives, --seed ${seed}, at most ${minutes} minutes`);
  const startedAt = performance.now();
  const timeIsUp = AbortSignal.timeout(minutes * 60_000);
  const stage = await Stage.start({ ownPostgres: true, stepMs: 0 });
  try {
    if (faults.includes('kubeconfig-swapped')) await stage.anotherGarden();
    const outcome = await new Run(stage, timeIsUp).play(planOf(seed, lives, faults), console.log);
    await Promise.all(stage.system.workers.map((worker) => worker.kill()));
    outcome.errors.push(...stage.system.crashes.map(({ message }) => message));
    const evidence = await gatherEvidence(stage.system);
    const tally = tallyOf(evidence, outcome);

    const seconds = Math.round((performance.now() - startedAt) / 1000);
    const summary =
      `${outcome.livesEnded} of ${lives} lives ended in ${seconds} s, with ${outcome.accepted} accepted requests and ` +
      `${evidence.writes.length} writes to Shoots.\n` +
      `Seed ${seed}; ${availableParallelism()} cores, load ${loadavg()[1].toFixed(1)} over the last five minutes.`;
    const problems = isClean(tally) ? [] : [[...findings(tally), await keep(evidence)].join('\n')];
    console.log(['', resumeTable(outcome), ...problems, summary, countTable(tally)].join('\n\n').slice(1));
    return isClean(tally);
  } finally {
    // The witness's verdict is in the table already.
    await stage.stop().catch(() => {});
  }
}

async function keep({ logs, secrets: _secrets, ...records }: Evidence) {
  await mkdir(EVIDENCE_DIR, { recursive: true });
  for (const [name, text] of Object.entries(logs)) await writeFile(join(EVIDENCE_DIR, `${name}.log`), text);
  await writeFile(join(EVIDENCE_DIR, 'evidence.json'), JSON.stringify(records));
  return `The logs, writes and histories are in ${EVIDENCE_DIR}.`;
}

function exitWith(code: number, message: string): never {
  (code === 0 ? console.log : console.error)(message);
  process.exit(code);
}

const options = await Promise.try(parseOptions, process.argv.slice(2)).catch(({ message }) =>
  exitWith(2, `${message}\n${USAGE}`),
);
if (options.help) exitWith(0, USAGE);

const stopSharedServers = await offerSharedServers();
setTimeout(() => exitWith(1, 'The soak did not end in time.'), options.minutes * 60_000 + OVERTIME_MS).unref();
const passed = await soak(options).finally(stopSharedServers);
process.exit(passed ? 0 : 1);
