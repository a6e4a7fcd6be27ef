import type { Readiness } from '@app/contract';
import { Garden } from '@app/gardener';
import { GardenProbe, isOfOneNamespace, ReadinessChecks } from '@app/health';
import type { Fault } from '@app/telemetry';
import { Injectable, ServiceUnavailableException } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';

/** What a worker's `/readyz` looks at besides the stores. A worker is ready while it can work in any namespace. */
@Injectable()
export class WorkerChecks {
  private probe?: GardenProbe;

  constructor(
    private readonly checks: ReadinessChecks,
    private readonly garden: Garden,
    private readonly fleet: Fleet,
  ) {
    checks.register({ name: 'garden', subject: 'The garden', essential: true, run: () => this.gardenFaults() });
    checks.register({
      name: 'namespaces',
      subject: 'The garden',
      essential: false,
      consequence: 'Work goes on in the other namespaces.',
      run: () => this.watchFaults().filter(isOfOneNamespace),
    });
  }

  async readiness(): Promise<Readiness> {
    const { status, checks, detail } = await this.checks.report();
    if (status === 'not_ready') throw new ServiceUnavailableException({ status: 503, code: status, detail, checks });
    return { status, checks, detail };
  }

  private async gardenFaults(): Promise<Fault[]> {
    const faults = this.watchFaults();
    const names = this.fleet.namespaces.map(({ name }) => name);
    if (faults.length === names.length) return faults;
    // A watch that is open says nothing of whether new requests are served.
    if (faults.every(isOfOneNamespace))
      faults.push(...(await (this.probe ??= new GardenProbe(this.garden, names)).faults()));
    return faults.filter((fault) => !isOfOneNamespace(fault));
  }

  private watchFaults(): Fault[] {
    return this.fleet.namespaces.flatMap(({ fault }) => fault ?? []);
  }
}
