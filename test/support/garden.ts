import { randomInt } from 'node:crypto';
import { startDevGarden, type DevGardenOptions } from '../../apps/devstack/src/garden/index.js';
import { scratchDir, sharedKubeApiServer } from './shared-servers.js';

export interface GardenOptions extends Partial<Omit<DevGardenOptions, 'projects'>> {
  /** How many projects, or their names, which no other test file may use. The default is one. */
  projects?: number | DevGardenOptions['projects'];
}

/** Five characters, which leaves a Shoot's name sixteen. */
export const uniqueProjectName = () => randomInt(parseInt('a0000', 36), 36 ** 5).toString(36);

/** A fast dev garden in this process, on the shared kube-apiserver unless another is given. */
export async function startGarden({ projects = 1, stepMs = 100, ...options }: GardenOptions = {}) {
  return startDevGarden({
    ...options,
    stepMs,
    apiServer: options.apiServer ?? (await sharedKubeApiServer()),
    dataDir: options.dataDir ?? (await scratchDir()),
    projects: typeof projects === 'number' ? Array.from({ length: projects }, uniqueProjectName) : projects,
  });
}
