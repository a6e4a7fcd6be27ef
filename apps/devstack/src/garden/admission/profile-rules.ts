import { classOf, type ProfileSpec, type Version } from '../setup/cloud-profile.js';
import { workersOf, type ShootSpec, type Worker } from '../shoot.js';
import type { Problem } from './refusals.js';

/** What the profile does not offer. A value that a Shoot already has is not checked again. */
export function* profileProblems(
  spec: ShootSpec,
  old: ShootSpec | undefined,
  profile: ProfileSpec,
): Generator<Problem> {
  if (!old) {
    yield* oneOf('spec.provider.type', spec.provider?.type, [profile.type]);
    yield* oneOf('spec.region', spec.region, usable(profile.regions));
  }
  if (spec.kubernetes?.version !== old?.kubernetes?.version) {
    yield* oneOf('spec.kubernetes.version', spec.kubernetes?.version, offered(profile.kubernetes.versions, !!old));
  }
  for (const [index, pool] of workersOf(spec).entries()) {
    const before = old && workersOf(old).find(({ name }) => name === pool.name);
    yield* poolProblems(`spec.provider.workers[${index}]`, pool, before, spec.region, profile);
  }
}

function* poolProblems(
  at: string,
  { machine = {}, volume, zones = [] }: Worker,
  old: Worker | undefined,
  region: string | undefined,
  profile: ProfileSpec,
): Generator<Problem> {
  const regionZones = profile.regions.find(({ name }) => name === region)?.zones ?? [];
  for (const zone of zones) if (!old?.zones?.includes(zone)) yield* oneOf(`${at}.zones`, zone, usable(regionZones));
  if (machine.type !== old?.machine?.type) {
    const lacking = regionZones.flatMap((zone) => (zones.includes(zone.name) && zone.unavailableMachineTypes) || []);
    const available = usable(profile.machineTypes).filter((name) => !lacking.includes(name));
    yield* oneOf(`${at}.machine.type`, machine.type, available);
  }
  if (volume?.type !== old?.volume?.type) yield* oneOf(`${at}.volume.type`, volume?.type, usable(profile.volumeTypes));
  const { name, version } = machine.image ?? {};
  if (name === old?.machine?.image?.name && version === old?.machine?.image?.version) return;
  const image = profile.machineImages.find((each) => each.name === name);
  if (image) yield* oneOf(`${at}.machine.image.version`, version, offered(image.versions, !!old));
  else yield* oneOf(`${at}.machine.image.name`, name, usable(profile.machineImages));
}

function* oneOf(field: string, value: string | undefined, choices: string[]): Generator<Problem> {
  if (value === undefined || choices.includes(value)) return;
  yield [field, `Unsupported value: "${value}": supported values: ${choices.map((each) => `"${each}"`).join(', ')}`];
}

function usable(entries: { name: string; usable?: boolean }[] = []): string[] {
  return entries.filter((entry) => entry.usable !== false).map(({ name }) => name);
}

/** An expired version can still be upgraded to, or no Shoot could pass through it. */
function offered(versions: Version[], isUpgrade: boolean): string[] {
  const refused = isUpgrade ? ['unavailable'] : ['unavailable', 'expired'];
  return versions.filter((entry) => !refused.includes(classOf(entry))).map(({ version }) => version);
}
