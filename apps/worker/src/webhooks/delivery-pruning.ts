import { DeliveryRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Chore } from '../runner/chore.js';

@Injectable()
export class DeliveryPruning extends Chore {
  readonly name = 'Pruning webhook deliveries';
  readonly everySeconds = 3600;

  constructor(private readonly deliveries: DeliveryRepository) {
    super();
  }

  step(): Promise<boolean> {
    return this.deliveries.prune();
  }
}
