import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { report, SetupError, step } from './run.mjs';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const PLAYWRIGHT = fileURLToPath(new URL('../../node_modules/playwright-core/cli.js', import.meta.url));

/** Ubuntu's `chromium-browser` can be a stub that only says to install a snap, so each one is tried. */
const runs = (path) => existsSync(path) && spawnSync(path, ['--version']).status === 0;

/** The browser for the console's tests: `CHROMIUM_PATH`, one on PATH, or Playwright's. It needs the npm packages. */
export async function findChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))).find(runs);
  if (onPath) return onPath;
  const { chromium } = await import('playwright-core');
  return [chromium.executablePath()].find(runs);
}

function installFromDebian() {
  const script = 'apt-get update && apt-get install --yes --no-install-recommends chromium';
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return step('Installing Chromium with apt', 'sh', ['-c', script], { env });
}

function installFromPlaywright() {
  return step("Downloading Playwright's Chromium", 'node', [PLAYWRIGHT, 'install', '--no-shell', 'chromium']);
}

/** Installs Chromium if there is none. If that fails, the console's tests fail and say so, and the others still run. */
export async function provideChromium() {
  const hasApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  for (const install of [...(hasApt ? [installFromDebian] : []), installFromPlaywright]) {
    if (await findChromium()) return;
    await install().catch((error) => {
      if (!(error instanceof SetupError)) throw error;
      report(error.message);
    });
  }
}
