import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { MIX } from './mix.js';

export const USAGE = `Usage: npm run soak -- [--lives 1000] [--seed TEXT] [--minutes 20] [--faults NAME,NAME]
Faults: ${Object.keys(MIX).join(', ')}`;

function wholeNumber(name: string, text: string, max: number) {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
  throw new Error(`--${name} must be a whole number from 1 to ${max}, not "${text}".`);
}

export function parseOptions(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      lives: { type: 'string', default: '1000' },
      seed: { type: 'string', default: String(randomInt(1_000_000)) },
      minutes: { type: 'string', default: '20' },
      faults: { type: 'string', default: Object.keys(MIX).join() },
      help: { type: 'boolean', default: false },
    },
  });
  const faults = [...new Set(values.faults.split(',').map((name) => name.trim()))];
  const unknown = faults.find((name) => !Object.hasOwn(MIX, name));
  if (unknown !== undefined) throw new Error(`There is no fault named "${unknown}".`);
  return {
    ...values,
    faults,
    lives: wholeNumber('lives', values.lives, 20_000),
    minutes: wholeNumber('minutes', values.minutes, 1440),
  };
}
