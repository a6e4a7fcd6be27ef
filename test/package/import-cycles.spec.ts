import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { folderWith } from '../cli/shootkeeper.js';

/** The cycles that the rule reports for a library with these files, each of which has one import. */
async function cyclesIn(imports: Record<string, string>) {
  const files = Object.entries(imports).map(([file, target]) => [`libs/a/src/${file}`, `import '${target}';`]);
  const config = `import { noImportCycles as cycles } from ${JSON.stringify(resolve('scripts/eslint/no-import-cycles.mjs'))};
    export default [{ files: ['**/*.ts'], plugins: { own: { rules: { cycles } } }, rules: { 'own/cycles': 'warn' } }];`;
  const cwd = await folderWith({ ...Object.fromEntries(files), 'eslint.config.mjs': config });
  const output = execFileSync(resolve('node_modules/.bin/eslint'), ['--format', 'json', 'libs'], {
    cwd,
    encoding: 'utf8',
  });
  return JSON.parse(output).flatMap(({ messages }: any) =>
    messages.map(({ message }: any) => message.replaceAll('libs/a/src/', '')),
  );
}

it('refuses folders and files that import each other, and nothing else', async () => {
  const folders = { 'x/1.ts': '../y/2.js', 'x/2.ts': 'node:fs', 'y/1.ts': '../x/2.js', 'y/2.ts': 'node:fs' };
  const files = { 'z/1.ts': './2.js', 'z/2.ts': './1.js' };
  const cycles = await cyclesIn({ ...folders, ...files, 'index.ts': './x/1.js' });
  expect(cycles).toEqual(
    ['x → y → x', 'y → x → y', 'z/1.ts → z/2.ts → z/1.ts', 'z/2.ts → z/1.ts → z/2.ts'].map(
      (cycle) => `This import closes a cycle: ${cycle}.`,
    ),
  );
});
