import { Option } from 'commander';

/** For `addHelpText('after', …)`. */
export function examples(...lines: string[]): string {
  return `\n${lines.length === 1 ? 'Example' : 'Examples'}:\n${lines.map((line) => `  $ ${line}`).join('\n')}`;
}

export const yesOption = (): Option => new Option('-y, --yes', 'do not ask first');
