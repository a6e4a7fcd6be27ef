// npm run simulate -- --histories 1000000 [--seed N]
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { simulate } from '../test/simulation/simulate.ts';

function wholeNumber(name, text) {
  if (!/^\d+$/.test(text)) throw new Error(`--${name} must be a whole number, not ${text}`);
  return Number(text);
}

try {
  const { values } = parseArgs({
    options: {
      histories: { type: 'string', default: '5000' },
      seed: { type: 'string', default: String(randomInt(2 ** 31)) },
    },
  });
  const [count, seed] = [wholeNumber('histories', values.histories), wholeNumber('seed', values.seed)];
  console.log(`Playing ${count} histories with seed ${seed}`);
  const reached = await simulate({ count, seed });
  for (const turn of [...reached.keys()].sort()) console.log(String(reached.get(turn)).padStart(9), turn);
  const { user, system } = process.cpuUsage();
  console.log(`No promise was broken in ${count} histories (${((user + system) / 1e6).toFixed(1)} s of CPU).`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
