import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { DataDir } from './data-dir.js';
import { caller, runDemo } from './demo.js';
import { Lifetime } from './lifetime.js';
import { installServers } from './programs/install.js';
import { storeSamples } from './samples.js';
import { readSettings, type DevSettings } from './settings.js';
import { checkApiPort, startGarden, startShootkeeper } from './stack.js';
import { gardenSummary, stackSummary } from './summary.js';

/** `shootkeeper dev`. It runs until a signal comes or one of its programs crashes. */
export async function startDevStack(args: string[]): Promise<void> {
  const settings = readSettings(args);
  await installServers(settings.gardenOnly);
  const data = await DataDir.open(settings.dataDir);
  const lifetime = new Lifetime();
  await lifetime.run(async () => {
    if (settings.gardenOnly) console.log(gardenSummary(await startGarden(data, lifetime), data));
    else await startEverything(settings, data, lifetime);
  });
  // Whatever was still starting when the signal came ends with this process.
  process.exit(0);
}

async function startEverything(settings: DevSettings, data: DataDir, lifetime: Lifetime): Promise<void> {
  await checkApiPort(settings);
  const stack = await startShootkeeper(settings, data, lifetime);

  const hasSamples = await storeSamples(caller(stack, lifetime.signal));

  const demoMark = data.path('demo-shown');
  if (settings.demo && !existsSync(demoMark)) {
    try {
      await runDemo(stack, lifetime.signal);
      await writeFile(demoMark, '');
    } catch (error) {
      if (lifetime.signal.aborted) return;
      console.error(`The demo did not finish: ${(error as Error).message}`);
    }
  }
  console.log(stackSummary(stack, data, hasSamples));
}
