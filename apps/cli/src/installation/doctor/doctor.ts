import {
  loadApiSettings,
  loadWorkerSettings,
  managedNamespaces,
  type ServiceSettings,
  SettingsError,
} from '@app/config';
import type { Garden } from '@app/gardener';
import { gardenFault, isOfOneNamespace } from '@app/health';
import { Database, type InstallationRepository } from '@app/store';
import { setLogLevel } from '@app/telemetry';
import { Refusal } from '../../errors.js';
import { type Output, show } from '../../terminal/output.js';
import { countOf, oneLine } from '../../terminal/text.js';
import { withGarden } from '../connections.js';
import { compareClocks, readClock, type Reading } from './clocks.js';
import { checkCloudAccounts } from './cloud-accounts.js';
import { failed, type Finding, ok, skipped } from './finding.js';
import { checkNamespace } from './namespace.js';
import { checkDatabase, checkRedis } from './stores.js';

export async function doctor(options: Output): Promise<void> {
  // Logs go to standard output too, and would only repeat the findings.
  setLogLevel('silent');
  const checks = await examine();
  const failures = checks.filter(({ status }) => status === 'failed').length;
  await show({ healthy: failures === 0, checks }, options, () => checks.map(describe).join('\n'));
  if (failures > 0) throw new Refusal(`${countOf(failures, 'check')} failed.`);
}

async function examine(): Promise<Finding[]> {
  let settings: ServiceSettings;
  try {
    loadApiSettings(process.env);
    settings = loadWorkerSettings(process.env);
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    return settingsFindings(error);
  }

  const db = new Database(settings.databaseUrl);
  try {
    const [database, redis] = await Promise.all([
      checkDatabase(db, settings.databaseUrl),
      checkRedis(settings.redisUrl),
    ]);
    const garden = await checkGarden(settings, database.installation);
    const databaseClock = database.isReachable ? await readClock(() => db.now()).catch(() => null) : null;
    const clocks = compareClocks(databaseClock, garden.clock);
    const clouds = database.installation ? await checkCloudAccounts(db) : [];
    return [
      ok('settings', 'They are valid.'),
      ...database.findings,
      ...redis,
      ...garden.findings,
      ...clocks,
      ...clouds,
    ];
  } finally {
    await db.close();
  }
}

function settingsFindings({ problems }: SettingsError): Finding[] {
  return problems.map(({ name, message }) =>
    failed(
      'settings',
      `${name} ${message}.`,
      `Set ${name} here as the api and the workers have it; see docs/settings.md.`,
    ),
  );
}

async function checkGarden(
  settings: ServiceSettings,
  installation: InstallationRepository | null,
): Promise<{ findings: Finding[]; clock: Reading | null }> {
  try {
    return await withGarden(settings, async (garden) => {
      const namespaces = managedNamespaces(settings, garden.defaultNamespace);
      const clock = await readClock(() => garden.serverTime(), 1000);
      const findings = [ok('garden', 'It answers.'), await checkGardener(garden, namespaces)];
      for (const namespace of namespaces) findings.push(...(await checkNamespace(garden, namespace, installation)));
      return { findings, clock };
    });
  } catch (error) {
    const remedy =
      'Fix the kubeconfig, or the network path to the garden, until `kubectl get shoots` works with it from here.';
    const findings = error instanceof SettingsError ? settingsFindings(error) : [failed('garden', error, remedy)];
    return { findings, clock: null };
  }
}

/** The kube-apiserver in front goes on answering while Gardener's own API server is down. */
async function checkGardener(garden: Garden, namespaces: string[]): Promise<Finding> {
  for (const namespace of namespaces) {
    const fault = await garden.probe(namespace).catch((error: unknown) => gardenFault(error, namespace));
    if (fault && isOfOneNamespace(fault)) continue;
    if (fault) return failed('Gardener', fault);
    const version = await garden.version().catch(() => null);
    return ok(
      'Gardener',
      `Its own API answers. ${version ? `Its version is ${version}.` : 'It does not tell its version.'}`,
    );
  }
  return skipped('Gardener', 'It needs a namespace whose Shoots may be listed.');
}

function describe({ check, status, detail, remedy }: Finding): string {
  const label = (status === 'failed' ? 'FAILED' : status).padEnd(9);
  const advice = remedy ? `\n${' '.repeat(label.length)}To fix it: ${oneLine(remedy)}` : '';
  return `${label}${oneLine(`${check}: ${detail}`)}${advice}`;
}
