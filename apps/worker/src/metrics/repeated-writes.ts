import { answerOf, type Cluster, type GardenRequest, STEPS } from '@app/lifecycle';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';

/** Logs and counts the writes that go out again because the earlier ones changed nothing that lasted. */
@Injectable()
export class RepeatedWrites {
  readonly counter = new Counter({
    name: 'shootkeeper_repeated_writes_total',
    help: 'Writes to the garden that were sent again, because two or more like them had changed nothing that lasted.',
    labelNames: ['step'],
    registers: [],
  });

  constructor() {
    // Prometheus sees no increase in a series that first appears at 1.
    for (const step of STEPS) this.counter.inc({ step }, 0);
  }

  note({ work }: Cluster, { step }: GardenRequest): void {
    const repeat = work.repeats[step];
    // One conflict is ordinary.
    if (!repeat || repeat.count < 2) return;
    this.counter.inc({ step });
    const { count, sent } = repeat;
    log.warn({ step, count, sent, answer: answerOf(repeat) }, 'A write has changed nothing, and is sent again');
  }
}
