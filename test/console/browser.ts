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
  const loopbackOnly = [
    '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ];
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--no-first-run', ...offline, ...loopbackOnly] });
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
  context.on(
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

/** Picks from a list that is not the browser's own. */
export async function choose(page: Page, label: string, option: string) {
  await page.getByRole('combobox', { name: label, exact: true }).press('ArrowDown');
  await page.getByRole('option', { name: option, exact: true }).click();
}

/** Pages of one make a long list of the few items that there are. With `filter`, only a list that has it is cut. */
export const inPagesOfOne = (page: Page, path: string, filter?: string) =>
  page.route(
    ({ pathname, searchParams }) => pathname === path && (!filter || searchParams.has(filter)),
    (route) =>
      route.continue({
        url: route
          .request()
          .url()
          .replace(/limit=\d+/, 'limit=1'),
      }),
  );

/** What axe finds on the page as it is now, in both colour schemes. */
export async function axeFindings(page: Page) {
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
    for (const { id, nodes } of violations) {
      // Tooltips and open lists float above the page, so no landmark can hold them.
      const faulty = nodes.filter(({ html }) => id !== 'region' || !html.includes('data-portal'));
      findings.push(...faulty.map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html} ${failureSummary}`));
    }
  }
  return findings;
}

/** By how many pixels the page is wider than a phone, and the buttons whose text is cut off there. */
async function overflowOnPhone(page: Page) {
  await page.setViewportSize(PHONE);
  const overflow = await page.evaluate(`new Promise(requestAnimationFrame).then(() => ({
    pixels: document.documentElement.scrollWidth - ${PHONE.width},
    cutOff: [...document.querySelectorAll(':is(main, [role=dialog]) .mantine-Button-label')]
      .filter((label) => label.scrollWidth > label.clientWidth + 1)
      .map((label) => label.textContent),
  }))`);
  await page.setViewportSize(DESKTOP);
  return overflow;
}

export async function expectUsable(page: Page) {
  expect(await axeFindings(page)).toEqual([]);
  expect(await overflowOnPhone(page)).toEqual({ pixels: 0, cutOff: [] });
}
