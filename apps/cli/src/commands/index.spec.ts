import type { Command } from 'commander';
import { CliCommand } from '../terminal/command.js';
import { commandGroups } from './index.js';

const program = new CliCommand('shootkeeper');
Object.values(commandGroups)
  .flat()
  .forEach((register) => register(program));

function below(parent: Command, path: string): [string, Command][] {
  return parent.commands.flatMap((command) => {
    const name = `${path} ${command.name()}`;
    return [[name, command], ...below(command, name)] as [string, Command][];
  });
}

it.each(below(program, 'shootkeeper'))('the help of %s has an example, with flags that exist', (name, command) => {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  const examples = [...help.matchAll(new RegExp(`^ +\\$ .*${name}(.*)$`, 'gm'))];
  expect(examples).not.toHaveLength(0);

  const known = [command, ...command.commands].flatMap(({ options }) => options.flatMap((o) => [o.long, o.short]));
  const used = examples.flatMap(([, rest]) => rest?.match(/(?<= )--?[a-zA-Z][\w-]*/g) ?? []);
  expect([...known, '--help']).toEqual(expect.arrayContaining(used));
});
