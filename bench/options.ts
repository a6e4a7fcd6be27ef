import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';

export interface Options {
  rows: string[];
  fleets: number[];
  burst: number;
  reconciled: number;
  samples: number;
  queued: number;
  crowd: number;
  accepts: number;
  listed: number;
  watched: number;
  large: number;
  streams: number;
  pollSeconds: number;
  repeats: number;
  out: string;
  profile?: boolean;
}

function between(min: number, max: number) {
  return (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** Names that stand for several rows. */
const GROUPS = new Map([
  ['headline', ['deletions', 'workerless', 'creations', 'cpu', 'accept', 'change', 'scale']],
  ['burst', ['deletions', 'workerless', 'creations']],
]);

export function parseOptions(args: string[], rowNames: string[]): Options {
  const rowsOf = (name: string) => {
    const rows = rowNames.includes(name) ? [name] : GROUPS.get(name);
    if (rows) return rows;
    throw new InvalidArgumentError(`Choose among ${[...GROUPS.keys(), ...rowNames].join(', ')}.`);
  };
  const several =
    <T>(parse: (text: string) => T) =>
    (text: string) =>
      text.split(',').map(parse);
  const out = join(tmpdir(), `shootkeeper-bench-${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}`);
  return new Command('npm run bench --')
    .description('Measures shootkeeper on a dev stack of its own. Exits with 1 if a target is missed or a row fails.')
    .option(
      '--rows <names>',
      'which rows to run; `headline` is the main table',
      (text) => several(rowsOf)(text).flat(),
      rowNames,
    )
    .option('--fleets <sizes>', 'idle clusters, for one stack each', several(between(100, 50_000)), [1000, 10_000])
    .option('--burst <n>', 'clusters in a burst', between(10, 10_000), 1000)
    .option('--reconciled <n>', 'idle Shoots that Gardener reconciles, at most', between(1, 50_000), 10_000)
    .option('--samples <n>', 'changes to time; other rows take a share of it', between(10, 10_000), 300)
    .option('--queued <n>', 'creations ahead of a deletion', between(1, 50_000), 5000)
    .option('--crowd <n>', "one tenant's creations ahead of another's requests", between(1, 50_000), 3000)
    .option('--accepts <n>', 'requests at 200 a second', between(10, 50_000), 2000)
    .option('--listed <n>', 'clusters to list, with 20 transitions each', between(20_000, 1_000_000), 100_000)
    .option('--watched <n>', 'clusters in the row `scale`', between(100, 200_000), 100_000)
    .option('--large <n>', 'clusters of 570 KB in the row `bounds`', between(20, 20_000), 4000)
    .option('--streams <n>', 'event streams in the row `bounds`', between(10, 10_000), 10_000)
    .option('--poll-seconds <n>', "the polling stand-in's interval", between(1, 90), 20)
    .option('--repeats <n>', 'how often to run it all', between(0, 20), 1)
    .option('--out <folder>', 'gets the results; those already there count as earlier runs', (dir) => resolve(dir), out)
    .option('--profile', "also write a CPU profile of each api and worker there, and each row's SQL statements")
    .parse(args, { from: 'user' })
    .opts<Options>();
}
