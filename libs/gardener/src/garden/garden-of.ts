import { Garden, type GardenOptions } from './garden.js';

/** The garden that a process's settings name. */
export function gardenOf(
  { kubeconfig, gardenQps }: { kubeconfig: string; gardenQps: number },
  metrics?: { countGardenRequest: GardenOptions['onRequest'] },
): Garden {
  return Garden.connect({ kubeconfigPath: kubeconfig, qps: gardenQps, onRequest: metrics?.countGardenRequest });
}
