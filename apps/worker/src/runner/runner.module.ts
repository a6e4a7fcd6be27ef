import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { Runner } from './runner.js';

@Module({ imports: [DiscoveryModule], providers: [Runner] })
export class RunnerModule {}
