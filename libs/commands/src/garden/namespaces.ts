import { managedNamespaces, ServiceSettings } from '@app/config';
import { Garden, patiently } from '@app/gardener';
import type { Shoot, ShootRef } from '@app/lifecycle';
import { InstallationRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError } from '../model/domain-error.js';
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
    settings: ServiceSettings,
    private readonly garden: Garden,
    private readonly installation: InstallationRepository,
  ) {
    this.all = managedNamespaces(settings, garden.defaultNamespace);
  }

  /** The namespace that a request means, or a refusal. */
  resolve(name: string | undefined, path = 'namespace'): string {
    const resolved = name ?? this.all[0] ?? '';
    if (this.all.includes(resolved)) return resolved;
    throw DomainError.invalidField(path, `is not managed here; choose from: ${this.all.join(', ')}`);
  }

  /** The project's name cannot be told from the namespace's, which may have a suffix. */
  async projectOf(namespace: string): Promise<string | null> {
    const ask = async (signal: AbortSignal): Promise<string | null> =>
      (await this.garden.getNamespace(namespace, { signal })).projectName;
    return (await this.projects.get(namespace, ask)) ?? null;
  }

  /** Null if there is none, or if the namespace is no longer managed here, so that the garden would refuse to tell. */
  async shootUnderName(ref: ShootRef): Promise<Shoot | null> {
    return this.all.includes(ref.namespace) ? patiently(() => this.garden.getShoot(ref)) : null;
  }

  /** Call it after reading Shoots whose uids are about to be recorded. */
  async ensureKnown(namespace: string): Promise<void> {
    const { uid } = await patiently(() => this.garden.getNamespace(namespace));
    if (!(await this.installation.recognizes(namespace, uid)))
      throw new DomainError('unavailable', 'garden_changed', ANOTHER_GARDEN);
  }
}
