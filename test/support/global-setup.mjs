// Jest does not transform the modules that an ES global setup imports.
import '../../scripts/typescript.mjs';

export default async function globalSetup() {
  const { offerSharedServers } = await import('./server-host.ts');
  globalThis.stopSharedServers = await offerSharedServers();
}
