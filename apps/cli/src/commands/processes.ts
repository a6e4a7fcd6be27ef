import type { CliCommand } from '../terminal/command.js';
import { keepHeapSmall } from './small-heap.js';

interface Apps {
  api: { startApi(): Promise<void> };
  worker: { startWorker(): Promise<void> };
  devstack: { startDevStack(args: string[]): Promise<void> };
}

const SERVICE_SETTINGS = '\nIt needs DATABASE_URL, REDIS_URL and KUBECONFIG.';

export function registerProcessCommands(program: CliCommand): void {
  program
    .command('migrate')
    .description('bring the database at DATABASE_URL up to date')
    .examples('DATABASE_URL=postgresql://shootkeeper@db/shootkeeper shootkeeper migrate')
    .action(runMigrations);

  program
    .command('api')
    .description('serve the REST API and the console')
    .addHelpText('after', SERVICE_SETTINGS)
    .examples('HOST=0.0.0.0 PORT=8080 shootkeeper api')
    .action(async () => {
      keepHeapSmall();
      await (await loadApp('api')).startApi();
    });

  program
    .command('worker')
    .description('watch the garden and carry out requests')
    .addHelpText('after', SERVICE_SETTINGS)
    .examples('SHOOTKEEPER_NAMESPACES=garden-dev shootkeeper worker')
    .action(async () => {
      keepHeapSmall();
      await (await loadApp('worker')).startWorker();
    });

  program
    .command('dev')
    .description('run everything on this machine, with a simulated Gardener')
    .argument('[args...]')
    .helpOption(false)
    .allowUnknownOption()
    .examples('shootkeeper dev', 'shootkeeper dev --help')
    .action(async (args: string[]) => (await loadApp('devstack')).startDevStack(args));
}

async function runMigrations(): Promise<void> {
  const { loadMigrateSettings } = await import('@app/config');
  const { databaseUrl } = loadMigrateSettings(process.env);
  const { migrate } = await import('@app/store');
  const applied = await migrate(databaseUrl);
  for (const name of applied) console.log(`Applied ${name}`);
  console.log('The database is up to date.');
}

/** By URL, since no app imports another: each is built and loaded on its own. */
function loadApp<Name extends keyof Apps>(name: Name): Promise<Apps[Name]> {
  return import(new URL(`../../../${name}/src/main.js`, import.meta.url).href) as Promise<Apps[Name]>;
}
