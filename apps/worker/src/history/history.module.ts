import { Module } from '@nestjs/common';
import { RunnerModule } from '../runner/runner.module.js';
import { HistoryPruning } from './history-pruning.js';

@Module({ imports: [RunnerModule], providers: [HistoryPruning] })
export class HistoryModule {}
