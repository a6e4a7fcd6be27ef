import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir } from '../support/index.js';

const LAUNCHER = new URL('../../scripts/launcher/chromium.mjs', import.meta.url).href;

/** Provides a browser with only these programs on PATH, and gives the one that is then found. */
async function provideWith(programs: Record<string, string>) {
  const dir = await scratchDir();
  symlinkSync('/bin/sh', join(dir, 'sh'));
  for (const [name, script] of Object.entries(programs))
    writeFileSync(join(dir, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const code = `const launcher = await import('${LAUNCHER}'); await launcher.provideChromium(); console.log(await launcher.findChromium())`;
  const env = { PATH: dir, PLAYWRIGHT_BROWSERS_PATH: dir };
  return execFileSync(process.execPath, ['--input-type=module', '-e', code], { env, encoding: 'utf8', stdio: 'pipe' })
    .trim()
    .replace(`${dir}/`, '');
}

const installs = (name: string) => `/bin/cp "$PATH/package" "$PATH/${name}"`;

it('takes a browser on PATH that runs, over a stub that does not', async () => {
  expect(await provideWith({ 'chromium-browser': 'exit 1', 'google-chrome': 'exit 0' })).toBe('google-chrome');
});

it("installs Debian's package as root there, and Playwright's download otherwise", async () => {
  const found = await provideWith({
    package: 'exit 0',
    'apt-get': installs('chromium'),
    node: installs('google-chrome'),
  });
  expect(found).toBe(process.getuid?.() === 0 && existsSync('/etc/debian_version') ? 'chromium' : 'google-chrome');
});

it('lets the other tests run if nothing can be installed', async () => {
  expect(await provideWith({ 'apt-get': 'exit 1', node: 'exit 1' })).toBe('undefined');
});
