import { setTimeout as sleep } from 'node:timers/promises';
import { WorkerSettings } from '@app/config';
import { Queues } from '@app/queue';
import { Module, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';
import { GardenActions } from './garden-actions.js';
import { Leases } from './leases.js';
import { PassRunner } from './pass-runner.js';
import { Sweep } from './sweep.js';

/** Until its first list is in, a worker would have to ask the garden about every cluster that it is woken for. */
const FIRST_LIST_PATIENCE_MS = 30_000;

@Module({ providers: [GardenActions, Leases, PassRunner, Sweep] })
export class PassesModule implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(
    private readonly settings: WorkerSettings,
    private readonly queues: Queues,
    private readonly fleet: Fleet,
    private readonly runner: PassRunner,
    private readonly sweep: Sweep,
  ) {}

  onApplicationBootstrap(): void {
    const listed = Promise.all(this.fleet.namespaces.map(({ firstContact }) => firstContact));
    void Promise.race([listed, sleep(FIRST_LIST_PATIENCE_MS, undefined, { ref: false })]).then(() => {
      for (const queue of ['provisioning', 'deprovisioning'] as const) {
        this.queues.process(queue, (clusterId) => this.runner.run(clusterId), {
          concurrency: this.settings.concurrency,
        });
      }
      this.sweep.expectIn(0);
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.sweep.stop();
  }
}
