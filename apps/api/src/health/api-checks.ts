import { Namespaces } from '@app/commands';
import type { Readiness } from '@app/contract';
import { Garden } from '@app/gardener';
import { anotherGardenFault, GardenProbe, isOfOneNamespace, overdueFaults, ReadinessChecks } from '@app/health';
import { DueWorkRepository, InstallationRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/index.js';

/** What the api's `/readyz` looks at besides the stores. PostgreSQL's being down is not these checks' to report. */
@Injectable()
export class ApiChecks {
  constructor(
    private readonly checks: ReadinessChecks,
    garden: Garden,
    { all: namespaces }: Namespaces,
    installation: InstallationRepository,
    dueWork: DueWorkRepository,
  ) {
    const probe = new GardenProbe(garden, namespaces);
    checks.register({
      name: 'garden',
      subject: 'The garden',
      essential: false,
      consequence: 'Requests are accepted, and carried out later.',
      run: async () => {
        const faults = await probe.faults();
        return faults.length === namespaces.length ? faults : faults.filter((fault) => !isOfOneNamespace(fault));
      },
    });
    checks.register({
      name: 'namespaces',
      subject: 'The garden',
      essential: false,
      run: async () => (await probe.faults()).filter(isOfOneNamespace),
    });
    checks.register({
      name: 'gardenIdentity',
      subject: 'PostgreSQL',
      essential: true,
      run: async () => {
        const replaced = await installation.replacedNamespaces().catch((): string[] => []);
        return replaced.filter((name) => namespaces.includes(name)).map(anotherGardenFault);
      },
    });
    checks.register({
      name: 'workers',
      subject: 'PostgreSQL',
      essential: false,
      run: async () => overdueFaults(await dueWork.oldest().catch(() => [])),
    });
  }

  /** Throws a 503 that names each part that is down, if one of them is essential. */
  async readiness(): Promise<Readiness> {
    const { status, checks, detail } = await this.checks.report();
    if (status === 'not_ready') throw new Problem(503, 'not_ready', detail ?? '', { checks });
    return { status, checks, detail };
  }
}
