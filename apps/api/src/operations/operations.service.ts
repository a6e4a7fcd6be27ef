import { setTimeout as sleep } from 'node:timers/promises';
import { DomainError, maySeeTenant } from '@app/commands';
import type { Operation, Principal } from '@app/contract';
import { currentRequester } from '@app/gardener';
import { HistoryRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { operationView } from '../clusters/views.js';
import { Closing } from '../http/index.js';

const POLL_MS = 100;

/** Reads operations, and waits for them with one query for all who wait. */
@Injectable()
export class OperationsService {
  private readonly waiters = new Set<{ id: string; finished: () => void }>();
  private polling = false;

  constructor(
    private readonly history: HistoryRepository,
    private readonly closing: Closing,
  ) {}

  async get(caller: Principal, id: string, waitSeconds: number): Promise<Operation> {
    const operation = await this.history.operation(id);
    if (!operation || !maySeeTenant(caller, operation.tenant))
      throw DomainError.notFound(`There is no operation ${id}. GET /v1/clusters/{id}/operations lists a cluster's.`);
    if (operation.finishedAt !== null || waitSeconds === 0 || this.closing.hasBegun) return operationView(operation);
    await this.waitFor(id, waitSeconds);
    return this.get(caller, id, 0);
  }

  private async waitFor(id: string, seconds: number): Promise<void> {
    const { hungUp } = currentRequester();
    hungUp?.throwIfAborted();
    const { promise, resolve } = Promise.withResolvers<void>();
    const waiter = { id, finished: (): void => resolve() };
    const timer = setTimeout(waiter.finished, seconds * 1000);
    const stopListening = this.closing.listen(waiter.finished);
    hungUp?.addEventListener('abort', waiter.finished);
    this.waiters.add(waiter);
    if (!this.polling) void this.poll();
    await promise;
    clearTimeout(timer);
    stopListening();
    this.waiters.delete(waiter);
  }

  private async poll(): Promise<void> {
    this.polling = true;
    while (this.waiters.size > 0) {
      await sleep(POLL_MS, undefined, { ref: false });
      const ids = [...this.waiters].map(({ id }) => id);
      // A wait outlasts a short outage of PostgreSQL. The read at its end reports a longer one.
      const finished = new Set(await this.history.finishedAmong(ids).catch((): string[] => []));
      for (const waiter of this.waiters) if (finished.has(waiter.id)) waiter.finished();
    }
    this.polling = false;
  }
}
