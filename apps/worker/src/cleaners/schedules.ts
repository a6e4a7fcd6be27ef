import { fire, parseSchedule } from '@app/cleaner';
import { CleanerRepository, CleanerRunRepository, Database } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Chore } from '../runner/chore.js';

/** Turns the Cleaners' schedules into runs. */
@Injectable()
export class Schedules extends Chore {
  readonly name = "Firing the Cleaners' schedules";
  readonly everySeconds = 1;

  constructor(
    private readonly db: Database,
    private readonly cleaners: CleanerRepository,
    private readonly runs: CleanerRunRepository,
  ) {
    super();
  }

  /** The runs and the next time commit together, so each time fires once however many workers look. */
  step(): Promise<boolean> {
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
