import type { Service } from '../../../apps/devstack/src/programs/index.js';

/** Restarts a process with a module of this folder loaded ahead of the product. */
export async function restartWith(service: Service, module: 'clock-ahead.mjs' | 'broken-rules.mjs') {
  service.env.NODE_OPTIONS = `--import=${new URL(module, import.meta.url).href}`;
  await service.restart();
}
