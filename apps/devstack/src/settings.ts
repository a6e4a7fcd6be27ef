import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { LOOPBACK, shootkeeperCommand } from './programs/index.js';

export interface DevSettings {
  dataDir: string;
  host: string;
  port: number;
  workers: number;
  demo: boolean;
  gardenOnly: boolean;
}

export function readSettings(args: string[], env: NodeJS.ProcessEnv = process.env): DevSettings {
  const command = new Command('shootkeeper dev')
    .description('Runs PostgreSQL, Redis, a simulated Gardener, the api and workers on this machine.')
    .option('--data-dir <folder>', 'where everything is kept (or SHOOTKEEPER_DEV_DATA_DIR)')
    .addOption(new Option('--workers <count>', 'worker processes').argParser(parseWorkers).default(1))
    .option('--no-demo', 'leave out the three clusters of the first start')
    .option('--garden-only', 'run the simulated Gardener alone, and write its kubeconfigs', false)
    .addHelpText('after', '\nThe api listens on HOST and PORT, by default 127.0.0.1 and 3000.')
    .addHelpText('after', '\nExample:\n  $ PORT=8080 shootkeeper dev --workers 2 --no-demo')
    .exitOverride();
  const flags = command.parse(args, { from: 'user' }).opts<Omit<DevSettings, 'host' | 'port'>>();

  const port = wholeNumber(env.PORT || '3000', 65_535);
  if (!port) throw new Error('PORT must be a whole number from 1 to 65535.');
  const dataDir = resolve(flags.dataDir || env.SHOOTKEEPER_DEV_DATA_DIR || defaultDataDir(env));
  return { ...flags, dataDir, host: env.HOST || LOOPBACK, port };
}

function parseWorkers(text: string): number {
  const count = wholeNumber(text, 16);
  if (!count) throw new InvalidArgumentError('It must be a whole number from 1 to 16.');
  return count;
}

function wholeNumber(text: string, max: number): number | undefined {
  return /^\d+$/.test(text.trim()) && Number(text) <= max ? Number(text) : undefined;
}

/** One for each checkout, since two may have different migrations. */
function defaultDataDir(env: NodeJS.ProcessEnv): string {
  const checkout = dirname(dirname(shootkeeperCommand()));
  const name = `${basename(checkout)}-${createHash('sha256').update(checkout).digest('hex').slice(0, 8)}`;
  // Root's home is closed to the user that PostgreSQL runs as.
  const parent = process.getuid?.() === 0 ? '/var/lib' : env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
  return join(parent, 'shootkeeper', name);
}
