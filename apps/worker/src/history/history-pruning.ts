import { WorkerSettings } from '@app/config';
import { ErasureRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Chore } from '../runner/chore.js';

@Injectable()
export class HistoryPruning extends Chore {
  readonly name = 'Pruning closed clusters';
  readonly everySeconds = 600;

  constructor(
    private readonly settings: WorkerSettings,
    private readonly erasures: ErasureRepository,
  ) {
    super();
  }

  async step(): Promise<boolean> {
    const { historyDays } = this.settings;
    if (historyDays === null) return false;
    const clusterIds = await this.erasures.eraseOlderThan(historyDays);
    if (clusterIds.length > 0) log.info({ clusterIds, historyDays }, 'Pruned closed clusters with their history');
    return clusterIds.length > 0;
  }
}
