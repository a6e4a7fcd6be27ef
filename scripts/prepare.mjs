// npm runs this before it packs, which is also how it installs from a git URL, and after every install in a checkout.
// Only a package needs the build, so `npm ci` is left as quick as it was.
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { removeLinkToClone, restoreDependencies } from './global-link.mjs';
import { prepareCheckout } from './launcher/checkout.mjs';
import { putOnPath } from './launcher/programs.mjs';
import { NODE } from './launcher/requirements.mjs';
import { exitOnSetupError } from './launcher/run.mjs';

const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const env = { ...process.env };
const isGlobal = env.npm_config_global === 'true';
const packs = env.npm_command === 'pack' || env.npm_command === 'publish';
const isOwnProject = realpathSync(env.npm_config_local_prefix ?? '.') === root;
// In a git clone npm installs first, with this set, and then runs us again to pack.
const willRunAgain = Boolean(env._PACOTE_NO_PREPARE_) && isOwnProject;

if ((packs || isGlobal || !isOwnProject) && !willRunAgain) {
  // These were meant for the install that needs us, and would send our own packages there too.
  for (const name of ['global', 'location', 'prefix', 'dry_run']) delete process.env[`npm_config_${name}`];
  await exitOnSetupError(async () => {
    const emptied = isGlobal && removeLinkToClone(root, env.npm_config_global_prefix);
    await putOnPath([NODE]);
    await prepareCheckout(root);
    if (emptied) await restoreDependencies(root, emptied);
  });
}
