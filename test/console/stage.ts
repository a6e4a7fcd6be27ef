import type { Browser, Page } from 'playwright-core';
import type { IdentityProvider } from '../support/identity-provider.js';
import { bodyOf, type NewCluster, startSystem, type System } from '../support/index.js';
import { inBrowser, launchBrowser } from './browser.js';

/** A deletion under it asks for a person within seconds, and waits for one. */
const MANUAL = {
  grace: { defaultSeconds: 1 },
  retry: { limit: 0 },
  force: { mode: 'manual', settleSeconds: 1 },
  unblock: [],
};

/** One system and one browser for a whole file. */
export function useStage(options?: Parameters<typeof startSystem>[0]) {
  let browser: Browser;
  const stage = {
    system: undefined as unknown as System,

    /** Opens a page by a link that signs in, by default as the admin. */
    visit(path: string, visit: (page: Page) => Promise<void>, token: string | null = stage.system.token) {
      return inBrowser(browser, `${stage.system.api.url}${path}${token ? `#token=${token}` : ''}`, visit);
    },

    /** Opens a page, signed out, of another api that signs people in at `provider`. */
    async visitWith(provider: IdentityProvider, path: string, visit: (page: Page) => Promise<void>) {
      const api = await stage.system.addApi(provider.env);
      return inBrowser(browser, api.url + path, visit, provider.url);
    },

    async token(name: string, role: string, tenant?: string): Promise<{ id: string; token: string }> {
      return bodyOf(await stage.system.api.post('/v1/admin/tokens', { name, role, tenant }), 201);
    },

    /** A deletion that waits for an admin's force or, with the script `hang`, one that cannot be forced. */
    async stuck(cluster: NewCluster) {
      const { script = 'delete-error:ERR_INFRA_UNAUTHENTICATED' } = cluster;
      const ready = await stage.system.createReadyCluster({ ...cluster, script, policy: MANUAL });
      const reason = script === 'hang' ? 'no_listed_error' : 'approval_needed';
      return stage.system.waitFor(
        await stage.system.deleteCluster(ready),
        ({ attention }) => attention?.reason === reason,
      );
    },

    async retained(cluster: NewCluster) {
      const ready = await stage.system.createReadyCluster({ ...cluster, policy: { retentionSeconds: 7 * 86_400 } });
      return stage.system.waitFor(await stage.system.deleteCluster(ready), 'retained');
    },
  };

  beforeAll(async () => {
    await Promise.all([
      startSystem({ workers: 1, ...options }).then((system) => (stage.system = system)),
      launchBrowser().then((launched) => (browser = launched)),
    ]);
  });
  afterAll(async () => {
    await browser?.close();
    await stage.system?.stop();
  });
  return stage;
}
