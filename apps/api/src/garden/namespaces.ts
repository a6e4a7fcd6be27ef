import { ApiSettings, managedNamespaces } from '@app/config';
import { Garden, patiently } from '@app/gardener';
import { InstallationRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { ReadinessChecks } from '../health/readiness-checks.js';
import { Problem } from '../http/index.js';
import { CachedLookup } from './cached-lookup.js';

const ANOTHER_GARDEN =
  'A namespace has another uid than before, so this is another garden. Check KUBECONFIG. ' +
  'If the change is meant, run `shootkeeper accept-garden NAMESPACE`.';

/** The project namespaces that this installation manages. */
@Injectable()
export class Namespaces {
  readonly all: string[];
  private readonly projects = new CachedLookup<string | null>();

  constructor(
    settings: ApiSettings,
    private readonly garden: Garden,
    private readonly installation: InstallationRepository,
    checks: ReadinessChecks,
  ) {
    this.all = managedNamespaces(settings, garden.defaultNamespace);
    checks.register({
      name: 'gardenIdentity',
      essential: true,
      whenDown: ANOTHER_GARDEN,
      run: async () => {
        // PostgreSQL's being down is another check's to report.
        const estranged = await installation.estranged().catch((): string[] => []);
        if (estranged.some((name) => this.all.includes(name))) throw new Error(ANOTHER_GARDEN);
      },
    });
  }

  /** The namespace that a request means, or a 422. */
  resolve(name: string | undefined, path = 'namespace'): string {
    const resolved = name ?? this.all[0] ?? '';
    if (this.all.includes(resolved)) return resolved;
    throw Problem.invalidField(path, `is not managed here; choose from: ${this.all.join(', ')}`);
  }

  /** The project's name cannot be told from the namespace's, which may have a suffix. */
  async projectOf(namespace: string): Promise<string | null> {
    const ask = async (signal: AbortSignal): Promise<string | null> =>
      (await this.garden.getNamespace(namespace, { signal })).projectName;
    return (await this.projects.get(namespace, ask)) ?? null;
  }

  /** Call it after reading Shoots whose uids are about to be recorded. */
  async ensureKnown(namespace: string): Promise<void> {
    const { uid } = await patiently(() => this.garden.getNamespace(namespace));
    if (!(await this.installation.recognizes(namespace, uid))) throw new Problem(503, 'garden_changed', ANOTHER_GARDEN);
  }
}
