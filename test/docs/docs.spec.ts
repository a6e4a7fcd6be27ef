import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AttentionReason } from '@app/contract';
import { ATTENTION_REASONS } from '@app/lifecycle';
import type { Command } from 'commander';
import { parse } from 'yaml';
import { commandGroups } from '../../apps/cli/src/commands/index.js';
import { CliCommand } from '../../apps/cli/src/terminal/command.js';
import { anchorsOf, blocksOf, PAGES, read, sectionsOf, withoutBlocks } from './pages.js';

const RUNBOOK = 'docs/runbook.md';
const alerts = parse(read('deploy/helm/shootkeeper/files/alerts.yaml')).groups.flatMap(({ rules }: any) => rules);

const linksOf = (page: string) =>
  [...withoutBlocks(read(page)).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) =>
    link!.startsWith('#') ? page + link : join(dirname(page), link!),
  );

function isBroken(link: string) {
  const [file = '', anchor] = link.split('#');
  return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
}

const program = new CliCommand('shootkeeper');
for (const register of Object.values(commandGroups).flat()) register(program);

function isUnknown(line: string) {
  const words = line.split(/\s+/);
  const named = (parent: Command | undefined, word?: string) => parent?.commands.find((each) => each.name() === word);
  const first = named(program, words[0]);
  const command = named(first, words[1]) ?? first;
  if (!command) return words[0] !== 'help';
  const flags = command.options.flatMap(({ long, short }) => [long, short]);
  return words.some((word) => /^--?[a-z]/i.test(word) && !flags.includes(word));
}

describe.each(PAGES)('%s', (page) => {
  it('links only to files and headings that exist', () => {
    expect(linksOf(page).filter(isBroken)).toEqual([]);
  });

  it('has no heading twice', () => {
    const anchors = anchorsOf(page);
    expect(anchors.filter((anchor, index) => anchors.indexOf(anchor) !== index)).toEqual([]);
  });

  it('shows only commands and flags that exist', () => {
    const code = [...blocksOf(read(page)), ...(withoutBlocks(read(page)).match(/(?<=`)shootkeeper [^`]+/g) ?? [])];
    const commands = code.flatMap(
      (text) => text.match(/(?<=(?:^|[|(&] ?|npx |-- )shootkeeper )[a-z][^\n#|&)]*/gm) ?? [],
    );
    expect(commands.filter(isUnknown)).toEqual([]);
  });
});

it('links to every page from the README', () => {
  const linked = linksOf('README.md').map((link) => link.split('#')[0]);
  expect(PAGES.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});

it('links every alert, and every attention reason, to an entry of the runbook', () => {
  const links: string[] = alerts.flatMap(({ annotations }: any) =>
    AttentionReason.options.map((reason) => annotations.runbook_url.replace('{{ $labels.reason }}', reason)),
  );
  expect([...new Set(links)].filter((link) => !link.startsWith(`${RUNBOOK}#`) || isBroken(link))).toEqual([]);
});

it('lists the attention reasons in the runbook in their order of precedence', () => {
  expect(Object.keys(sectionsOf(RUNBOOK)).filter((title) => /^[a-z_]+$/.test(title))).toEqual(ATTENTION_REASONS);
});

it.each(Object.entries(sectionsOf(RUNBOOK)).slice(1))('the runbook entry "%s" has its four parts', (_title, text) => {
  expect(text).toMatch(/\*\*You see\*\*.*\*\*It means\*\*.*```sh.*\*\*It worked\*\*/s);
});

it('gives the chart, the lock file and the install guide the version of the package', () => {
  const { version } = JSON.parse(read('package.json'));
  expect(parse(read('deploy/helm/shootkeeper/Chart.yaml'))).toMatchObject({ version, appVersion: version });
  expect(JSON.parse(read('package-lock.json'))).toMatchObject({ version, packages: { '': { version } } });
  expect(read('docs/operating.md')).toContain(`$IMAGE:${version}`);
});

it('names every app and library in the architecture, and only folders and files that exist', () => {
  const named = read('docs/architecture.md').match(/(?<=`)(?:apps|libs|test|prisma)\/[\w./-]+(?=`)/g) ?? [];
  expect(named.filter((path) => !existsSync(path))).toEqual([]);
  const folders = ['apps', 'libs'].flatMap((parent) => readdirSync(parent).map((name) => `${parent}/${name}`));
  expect(named).toEqual(expect.arrayContaining(folders));
});
