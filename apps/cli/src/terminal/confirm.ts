import { createInterface } from 'node:readline';
import { Refusal, UsageError } from '../errors.js';
import { harmless } from './text.js';

export interface Consent {
  yes?: boolean;
}

/** Returns only if the user agrees: with `--yes`, with "y" or, for what cannot be undone, by typing `phrase`. */
export async function confirm(question: string, { yes }: Consent, phrase?: string): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) throw new UsageError(`${question}\nThere is no terminal to ask on. Add --yes to go ahead.`);

  const answer = await ask(phrase ? `${question}\nType ${phrase} to go ahead: ` : `${question} [y/N] `);
  if (phrase ? answer !== phrase : !/^y(es)?$/i.test(answer)) throw new Refusal('Cancelled. Nothing was changed.');
}

/** The end of input is an empty answer. */
async function ask(prompt: string): Promise<string> {
  process.stderr.write(harmless(prompt));
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    for await (const line of lines) return line.trim();
    return '';
  } finally {
    lines.close();
  }
}
