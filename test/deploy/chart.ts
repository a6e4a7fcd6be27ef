import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse, stringify } from 'yaml';
import { scratchDir } from '../support/index.js';

export const CHART = join(import.meta.dirname, '../../deploy/helm/shootkeeper');
export const ALERTS = join(CHART, 'files/alerts.yaml');

export const alertRules: { alert: string; expr: string; annotations: Record<string, string> }[] = parse(
  readFileSync(ALERTS, 'utf8'),
).groups.flatMap(({ rules }: any) => rules);

/** Gives what the program printed, and fails with all of it. */
export async function run(command: string, args: string[], env?: NodeJS.ProcessEnv) {
  try {
    return (await promisify(execFile)(command, args, { env: { ...process.env, ...env } })).stdout;
  } catch (error: any) {
    error.message += error.stdout;
    throw error;
  }
}

export async function yamlFile(content: unknown) {
  const file = join(await scratchDir(), 'file.yaml');
  await writeFile(file, stringify(content, { aliasDuplicateObjects: false }));
  return file;
}
