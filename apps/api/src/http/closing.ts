import { Injectable, type OnModuleDestroy } from '@nestjs/common';

/** Tells long waits and streams to answer now, since shutdown waits for every request. */
@Injectable()
export class Closing implements OnModuleDestroy {
  hasBegun = false;
  /** Not an AbortSignal, which takes time by the square of its listeners. */
  private readonly listeners = new Set<() => void>();

  /** Calls `listener` when shutdown begins, or now if it has. Returns the function that takes it off again. */
  listen(listener: () => void): () => void {
    if (this.hasBegun) listener();
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  onModuleDestroy(): void {
    this.hasBegun = true;
    for (const listener of this.listeners) listener();
  }
}
