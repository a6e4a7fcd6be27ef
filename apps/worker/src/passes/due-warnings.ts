import { DueWarningsRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Chore } from '../runner/chore.js';

/** Finds the warnings that no due time leads to: of an expiring version, and of a cluster that release 0.1.0 last wrote. */
@Injectable()
export class DueWarnings extends Chore {
  readonly name = 'Finding due warnings';
  readonly everySeconds = 30;

  constructor(private readonly warnings: DueWarningsRepository) {
    super();
  }

  async step(): Promise<boolean> {
    await this.warnings.markDue();
    return false;
  }
}
