import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { buildRelease } from '../test/upgrade/built-release.js';
import { parseOptions } from './options.js';
import { meetsTarget, report, type Figure } from './report.js';
import { accept } from './rows/accept.js';
import { backlog } from './rows/backlog.js';
import { bounds } from './rows/bounds.js';
import { creations, deletions, workerless } from './rows/burst.js';
import { fairness } from './rows/fairness.js';
import { finalizers } from './rows/finalizers.js';
import { graceful } from './rows/graceful.js';
import { cpu } from './rows/cpu.js';
import { idle } from './rows/idle.js';
import { lists } from './rows/lists.js';
import { polling } from './rows/polling.js';
import { change, force } from './rows/reaction.js';
import type { Row } from './rows/row.js';
import { scale } from './rows/scale.js';
import { workers } from './rows/workers.js';
import { seedIdleFleet } from './seed/idle-fleet.js';
import { Stack } from './stack/stack.js';
import { writeStatements } from './stack/statements.js';
import { show } from './statistics.js';

const RELEASE_0_1_0 = 'deac175ade849269b91f26fedfa401e47af8dfa3';

const IN_EVERY_FLEET = { idle, change, force, creations, workerless, deletions, cpu, graceful };
const IN_THE_LARGEST_FLEET = { backlog, accept };
const WITHOUT_A_FLEET = { fairness, polling, workers, finalizers, lists };

const rowNames = Object.keys({ ...IN_EVERY_FLEET, ...IN_THE_LARGEST_FLEET, ...WITHOUT_A_FLEET, scale, bounds });
const options = parseOptions(process.argv.slice(2), rowNames);
if (process.platform !== 'linux')
  throw new Error('The benchmark reads CPU time and memory from /proc, so it needs Linux.');
const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${show(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
const resultsFile = join(options.out, 'results.jsonl');
mkdirSync(options.out, { recursive: true });
appendFileSync(resultsFile, '');

let stack: Stack | undefined;
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => void Promise.resolve(stack?.stop()).finally(() => process.exit(130)));
}

const progress = (text: string) => console.error(`[${String(Math.round(process.uptime())).padStart(4)} s] ${text}`);

/** Runs the wanted rows on a fresh stack. One that fails ends this stack's rows, since it may have left work behind. */
async function runStack(rows: Record<string, Row>, clusters?: number, release?: string) {
  const wanted = Object.entries(rows).filter(([name]) => options.rows.includes(name));
  if (wanted.length === 0) return;
  stack = new Stack({ profileDir: options.profile && !release ? options.out : undefined, release });
  try {
    progress(`Starting a stack of ${release ? '0.1.0' : 'this checkout'} with ${show(clusters ?? 0)} idle clusters`);
    await stack.start();
    if (clusters) await seedIdleFleet(stack, clusters);
    for (const [row, measure] of wanted) {
      progress(`Row ${row}`);
      for await (const figure of measure(stack, options)) {
        const line = { row, clusters, ...figure, at: new Date(), hardware };
        appendFileSync(resultsFile, `${JSON.stringify(line)}\n`);
        progress(`  ${figure.what}: ${show(figure.value)} ${figure.unit} ${figure.detail ? `(${figure.detail})` : ''}`);
      }
      if (stack.options.profileDir) await writeStatements(stack.db, join(options.out, `statements-${row}.txt`));
    }
  } catch (error) {
    console.error(error);
    progress('FAILED: the table lacks this row, and the later ones of this stack');
    process.exitCode = 1;
  } finally {
    await stack.stop();
  }
}

for (let run = 0; run < options.repeats; run++) {
  for (const size of options.fleets) {
    if (options.rows.includes('cpu')) await runStack({ cpu }, size, await buildRelease(RELEASE_0_1_0));
    await runStack({ ...IN_EVERY_FLEET, ...(size === Math.max(...options.fleets) && IN_THE_LARGEST_FLEET) }, size);
  }
  await runStack(WITHOUT_A_FLEET);
  await runStack({ scale });
  await runStack({ bounds });
}

const lines = readFileSync(resultsFile, 'utf8').split('\n');
const figures = lines.filter(Boolean).map((line) => JSON.parse(line) as Figure);
console.log(`\n${report(figures)}\n\n${hardware}\nResults: ${resultsFile}`);
if (figures.length === 0 || !figures.every(meetsTarget)) process.exitCode = 1;
