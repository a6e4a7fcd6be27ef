import type { KubeClient } from '../kube/client.js';
import { ignoring } from '../kube/status.js';
import { LOCAL_PROFILE, newestSupported } from '../setup/cloud-profile.js';
import { OPERATION, timestamp, workersOf, type Shoot, type ShootSpec } from '../shoot.js';

/** Raises the versions of the Shoot at `path`, and has it reconciled unless it has failed. */
export async function maintain(manager: KubeClient, path: string): Promise<void> {
  const shoot = await manager.get<Shoot>(path);
  const { resourceVersion, annotations } = shoot.metadata;
  const spec = withNewestVersions(shoot.spec);
  // Under Jest a clone has other prototypes, so `isDeepStrictEqual` would always find a difference.
  const isUpgraded = JSON.stringify(spec) !== JSON.stringify(shoot.spec);
  const taken = annotations?.[OPERATION] === 'maintain' ? { [OPERATION]: null } : {};
  const patch = { metadata: { resourceVersion, annotations: taken }, spec };
  const written = await manager.patch<Shoot>(path, patch).catch(ignoring(409));
  if (!written) return maintain(manager, path);

  const isRolledOut = isUpgraded && !spec.maintenance?.confineSpecUpdateRollout;
  if (!isRolledOut && shoot.status?.lastOperation?.state !== 'Failed') {
    await manager.patch(path, { metadata: { annotations: { [OPERATION]: 'reconcile' } } });
  }
  if (!isUpgraded) return;
  const lastMaintenance = { state: 'Succeeded', triggeredTime: timestamp(), description: 'Versions were raised.' };
  await manager.patch(`${path}/status`, { status: { lastMaintenance } });
}

/** The newest Kubernetes patch version and images of the profile `local`, as far as `autoUpdate` allows. */
function withNewestVersions(current: ShootSpec): ShootSpec {
  const spec = structuredClone(current);
  const { kubernetesVersion, machineImageVersion } = spec.maintenance?.autoUpdate ?? {};
  if (kubernetesVersion && spec.kubernetes) {
    const minor = spec.kubernetes.version?.split('.', 2).join('.');
    spec.kubernetes.version = newestSupported(LOCAL_PROFILE.kubernetes.versions, minor) ?? spec.kubernetes.version;
  }
  for (const { machine } of machineImageVersion ? workersOf(spec) : []) {
    const offered = LOCAL_PROFILE.machineImages.find((image) => image.name === machine?.image?.name);
    if (offered && machine?.image) machine.image.version = newestSupported(offered.versions);
  }
  return spec;
}
