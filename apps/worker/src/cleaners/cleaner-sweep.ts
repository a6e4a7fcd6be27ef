import { fire, parseSchedule } from '@app/cleaner';
import { Queues } from '@app/queue';
import { CleanerRepository, CleanerRunRepository, Database } from '@app/store';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Loops } from '../loops.js';
import { RunProcessor } from './run-processor.js';

const INTERVAL_MS = 1000;
const PARALLEL_CLUSTERS = 8;
/** Housekeeping enters the queue a little at a time, so that a stuck deletion never waits behind a whole fleet's. */
const HOUSEKEEPING_BACKLOG = 24;
const URGENT_PER_SWEEP = 500;

/** Turns due schedules into runs, and due runs into jobs, which also replaces lost jobs. Safe on any number of workers. */
@Injectable()
export class CleanerSweep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loops = new Loops();

  constructor(
    private readonly db: Database,
    private readonly cleaners: CleanerRepository,
    private readonly runs: CleanerRunRepository,
    private readonly queues: Queues,
    private readonly processor: RunProcessor,
  ) {}

  onApplicationBootstrap(): void {
    this.queues.process('maintenance', (id) => this.processor.process(id), { concurrency: PARALLEL_CLUSTERS });
    this.loops.repeat('The Cleaner sweep', INTERVAL_MS, () => this.sweep());
  }

  async onModuleDestroy(): Promise<void> {
    this.processor.stop();
    await this.loops.stop();
  }

  private async sweep(): Promise<void> {
    await this.queues.wakeMany(
      'maintenance',
      await this.runs.dueClusters({ scheduled: false, limit: URGENT_PER_SWEEP }),
    );
    while (await this.fireNextSchedule());
    // Those in the queue already are still the longest due, so waking them again adds nothing.
    await this.queues.wakeMany(
      'maintenance',
      await this.runs.dueClusters({ scheduled: true, limit: HOUSEKEEPING_BACKLOG }),
    );
  }

  /** The runs and the next time commit together, so each time fires once however many workers look. */
  private fireNextSchedule(): Promise<boolean> {
    return this.db.transaction(async () => {
      const cleaner = await this.cleaners.lockNextDue();
      if (!cleaner) return false;
      const { schedule, startingDeadlineSeconds } = cleaner.manifest.spec;
      const firing = schedule
        ? fire(parseSchedule(schedule), cleaner.dueAt, await this.db.now(), startingDeadlineSeconds)
        : null;
      if (firing?.run) await this.runs.requestHousekeeping(cleaner.name, firing.startBy);
      await this.cleaners.setNextRun(cleaner.name, firing?.nextAt ?? null);
      return true;
    });
  }
}
