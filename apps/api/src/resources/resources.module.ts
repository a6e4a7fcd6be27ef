import { Module } from '@nestjs/common';
import { NamedChanges } from './named-changes.js';

@Module({ providers: [NamedChanges], exports: [NamedChanges] })
export class ResourcesModule {}
