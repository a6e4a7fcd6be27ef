// Runs a command with everything that it needs installed and built:
//   node scripts/launch.mjs [--browser] [--with PROGRAM]... COMMAND [ARGUMENT]...
// It has to work on a fresh clone with an old Node, so it and ./launcher import no package.
import { fileURLToPath } from 'node:url';
import { prepareCheckout } from './launcher/checkout.mjs';
import { provideChromium } from './launcher/chromium.mjs';
import { putProgramsOnPath } from './launcher/programs.mjs';
import { exitOnSetupError, run, SetupError } from './launcher/run.mjs';

const USAGE = 'Usage: node scripts/launch.mjs [--browser] [--with PROGRAM]... COMMAND [ARGUMENT]...';

async function launch(words) {
  const needsBrowser = words[0] === '--browser' && words.shift();
  const extras = [];
  while (words[0] === '--with') extras.push(words.splice(0, 2)[1]);
  const [command, ...args] = words;
  if (!command) throw new SetupError(USAGE);

  await putProgramsOnPath(extras);
  await prepareCheckout(fileURLToPath(new URL('..', import.meta.url)));
  if (needsBrowser) await provideChromium();
  return run(command, args);
}

process.exitCode = await exitOnSetupError(() => launch(process.argv.slice(2)));
