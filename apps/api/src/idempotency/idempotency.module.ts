import { IdempotencyRepository } from '@app/store';
import { describeError, log } from '@app/telemetry';
import { Module, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { APP_INTERCEPTOR } from '@nestjs/core';
import { Batches } from './batches.js';
import { IdempotencyInterceptor } from './idempotency.interceptor.js';

const PRUNE_INTERVAL_MS = 10 * 60 * 1000;

@Module({ providers: [{ provide: APP_INTERCEPTOR, useClass: IdempotencyInterceptor }, Batches], exports: [Batches] })
export class IdempotencyModule implements OnApplicationBootstrap, OnModuleDestroy {
  private timer?: NodeJS.Timeout;
  private pruning?: Promise<void>;

  constructor(private readonly keys: IdempotencyRepository) {}

  onApplicationBootstrap(): void {
    this.prune();
    this.timer = setInterval(() => this.prune(), PRUNE_INTERVAL_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.timer);
    await this.pruning;
  }

  private prune(): void {
    this.pruning = this.keys.pruneExpired().catch((error: unknown) => {
      log.warn({ cause: describeError(error) }, 'Could not remove expired idempotency keys; will try again');
    });
  }
}
