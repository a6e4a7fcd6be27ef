import { pathToFileURL } from 'node:url';
import { shootkeeperCommand } from './shootkeeper.js';

interface Launcher {
  putServersOnPath(gardenOnly: boolean): Promise<void>;
}

/** Finds or installs the servers with the code that `npm start` uses, which is plain JavaScript outside the build. */
export async function installServers(gardenOnly: boolean): Promise<void> {
  const url = new URL('../scripts/launcher/programs.mjs', pathToFileURL(shootkeeperCommand()));
  await ((await import(url.href)) as Launcher).putServersOnPath(gardenOnly);
}
