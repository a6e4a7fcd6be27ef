import { AxeBuilder } from '@axe-core/playwright';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { findChromium } from '../../scripts/launcher/chromium.mjs';
import { eventually } from '../support/index.js';

export const DESKTOP = { width: 1360, height: 900 };
export const PHONE = { width: 375, height: 740 };

export async function launchBrowser() {
  const executablePath = await findChromium();
  if (!executablePath)
    throw new Error('There is no Chromium. Run `npm run test:console`, put one on PATH, or set CHROMIUM_PATH.');
  const offline = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--no-first-run', ...offline] });
}

/** Runs `visit` in a fresh profile. It fails on a crash, a breach of the security policy or a request to elsewhere. */
export async function inBrowser(
  browser: Browser,
  url: string,
  visit: (page: Page) => Promise<void>,
  alsoAllowed?: string,
) {
  const { origin } = new URL(url);
  const context = await browser.newContext({ baseURL: origin, viewport: DESKTOP, reducedMotion: 'reduce' });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
  page.on(
    'request',
    (request) => ![origin, alsoAllowed].includes(new URL(request.url()).origin) && faults.push(request.url()),
  );
  try {
    await page.goto(url);
    await visit(page);
    expect(faults).toEqual([]);
  } catch (error) {
    const shown = await page.locator('body').innerText({ timeout: 2000 }).catch(String);
    // eslint-disable-next-line preserve-caught-error -- Jest would print it twice
    throw new Error([(error as Error).stack, ...faults, `The page showed:\n${shown}`].join('\n'));
  } finally {
    await context.close();
  }
}

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const row = (page: Page, name: string) =>
  page.getByRole('row').filter({ has: page.getByRole('link', { name, exact: true }) });
export const sees = (within: Page | Locator, text: string | RegExp) => within.getByText(text).first().waitFor();
export const seesState = (page: Page, state: string) =>
  sees(page.getByRole('status', { name: 'State' }), new RegExp(`^${state}$`));

/** What axe finds serious or critical on the page as it is now, in both colour schemes. */
export async function seriousFindings(page: Page) {
  await eventually(async () => (await page.getByRole('status', { name: 'Loading' }).count()) === 0);
  const findings = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    await page.evaluate('Promise.allSettled(document.getAnimations().map((animation) => animation.finish()))');
    // The schemes differ in their colours alone. The page has no frames, which is all that the slower mode is for.
    const axeSource = (await page.evaluate('"axe" in window')) ? '/* loaded already */' : undefined;
    const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await (
      colorScheme === 'dark' ? axe.withRules(['color-contrast', 'link-in-text-block']) : axe
    ).analyze();
    for (const { id, impact, nodes } of violations) {
      if (impact !== 'serious' && impact !== 'critical') continue;
      findings.push(...nodes.map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html} ${failureSummary}`));
    }
  }
  return findings;
}

/** By how many pixels the page is wider than a phone. */
export async function overflowOnPhone(page: Page) {
  await page.setViewportSize(PHONE);
  const width = await page.evaluate<number>(
    'new Promise(requestAnimationFrame).then(() => document.documentElement.scrollWidth)',
  );
  await page.setViewportSize(DESKTOP);
  return width - PHONE.width;
}

export async function expectUsable(page: Page) {
  expect(await seriousFindings(page)).toEqual([]);
  expect(await overflowOnPhone(page)).toBe(0);
}
