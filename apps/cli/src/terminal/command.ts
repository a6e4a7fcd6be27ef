import { Command, InvalidArgumentError, Option } from 'commander';
import { toSeconds } from './parsers.js';

/** A command that can add the arguments and options that mean the same everywhere. */
export class CliCommand extends Command {
  override createCommand(name?: string): CliCommand {
    return new CliCommand(name);
  }

  examples(...lines: string[]): this {
    const heading = lines.length === 1 ? 'Example' : 'Examples';
    return this.addHelpText('after', `\n${heading}:\n${lines.map((line) => `  $ ${line}`).join('\n')}`);
  }

  clusterArgument(): this {
    return this.argument('<cluster>', 'a name, NAMESPACE/NAME or an id');
  }

  clustersArgument(): this {
    return this.argument('<clusters...>', 'each a name, NAMESPACE/NAME or an id');
  }

  yesOption(): this {
    return this.option('-y, --yes', 'do not ask first');
  }

  outputOption(...more: string[]): this {
    const formats = ['table', ...more, 'json', 'yaml'];
    return this.addOption(
      new Option('-o, --output <format>', 'how to print the answer').choices(formats).default('table'),
    );
  }

  reasonOption({ mandatory = false } = {}): this {
    const option = new Option('--reason <text>', 'your reason, which is kept on record').argParser((text) => {
      if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
      return text;
    });
    return this.addOption(option.makeOptionMandatory(mandatory));
  }

  /** `--wait` and `--timeout`. */
  waitOptions({ conflicts = [] }: { conflicts?: string[] } = {}): this {
    const wait = new Option('-w, --wait', 'show progress until it is done');
    const timeout = new Option('--timeout <duration>', 'wait for at most this long; a timeout does not stop the work')
      .argParser(toSeconds)
      .implies({ wait: true });
    return this.addOption(wait.conflicts(conflicts)).addOption(timeout.conflicts(conflicts));
  }

  /** For a command that can also wait. A dry run leaves nothing to wait for. */
  dryRunOption(description = 'show what would change, and change nothing'): this {
    return this.addOption(new Option('--dry-run', description).conflicts(['wait', 'timeout']));
  }
}
