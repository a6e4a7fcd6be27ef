// npm runs this before it packs, which is also how it installs from a git URL, and after every install in a checkout.
// Only a package needs the build, so `npm ci` is left as quick as it was.
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { prepareCheckout } from './launcher/checkout.mjs';
import { putOnPath } from './launcher/programs.mjs';
import { NODE } from './launcher/requirements.mjs';
import { exitOnSetupError } from './launcher/run.mjs';

const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const { npm_command: command, npm_config_local_prefix: project = '.', npm_config_global: global } = process.env;
const packs = command === 'pack' || command === 'publish';

if (packs || global === 'true' || realpathSync(project) !== root) {
  // These were meant for the install that needs us, and would send our own packages there too.
  for (const name of ['global', 'location', 'prefix', 'dry_run']) delete process.env[`npm_config_${name}`];
  await exitOnSetupError(async () => {
    await putOnPath([NODE]);
    await prepareCheckout(root);
  });
}
