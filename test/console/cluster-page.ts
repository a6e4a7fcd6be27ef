import type { Page } from 'playwright-core';
import { button, panel, sees } from './browser.js';

export const action = (page: Page, verb: string) => button(panel(page, 'Actions'), verb);
export const highlighted = (page: Page, verb: string) =>
  action(page, verb).and(page.locator('[data-suggested]')).waitFor();
export const outlook = (page: Page, text: string | RegExp) => sees(page.getByRole('timer'), text);
export const rung = (page: Page, title: string) =>
  panel(page, 'Deletion ladder').getByRole('listitem').filter({ hasText: title });

/** Waits until the button is off, and says this about why. */
export async function isOff(page: Page, verb: string, why: string | RegExp) {
  const off = page.getByRole('button', { name: verb, exact: true, disabled: true });
  await sees(panel(page, 'Actions').getByRole('listitem').filter({ has: off }), why);
}

export async function open(page: Page, verb: string) {
  await action(page, verb).click();
  return page.getByRole('dialog');
}

/** Fills in what the open dialog must ask for, confirms, and waits for it to close. */
export async function confirm(page: Page, verb: string, { reason = '', phrase = '' } = {}) {
  const dialog = page.getByRole('dialog');
  if (reason) await dialog.getByLabel('Reason').fill(reason);
  if (phrase) await dialog.getByLabel('to confirm').fill(phrase);
  await button(dialog, verb).click();
  await dialog.waitFor({ state: 'detached' });
}

export async function act(page: Page, verb: string, answers?: { reason?: string; phrase?: string }) {
  await open(page, verb);
  await confirm(page, verb, answers);
}
