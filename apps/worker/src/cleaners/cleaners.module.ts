import { Module } from '@nestjs/common';
import { CleanerSweep } from './cleaner-sweep.js';
import { RunProcessor } from './run-processor.js';

@Module({ providers: [CleanerSweep, RunProcessor] })
export class CleanersModule {}
