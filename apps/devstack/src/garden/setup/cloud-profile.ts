export interface Version {
  version: string;
  classification?: string;
  expirationDate?: string;
  lifecycle?: { classification: string; startTime?: string }[];
}

export interface ProfileSpec {
  type: string;
  kubernetes: { versions: Version[] };
  machineImages: { name: string; versions: Version[] }[];
  machineTypes: { name: string; usable?: boolean; architecture?: string; [field: string]: unknown }[];
  volumeTypes?: { name: string; usable?: boolean; [field: string]: unknown }[];
  regions: { name: string; zones?: { name: string; unavailableMachineTypes?: string[] }[] }[];
}

const EXPIRED = { classification: 'deprecated', expirationDate: '2020-01-01T00:00:00Z' };
const machine = { gpu: '0', usable: true, architecture: 'amd64' };

export const LOCAL_PROFILE: ProfileSpec = {
  type: 'local',
  kubernetes: {
    versions: [
      { version: '1.36.0', classification: 'preview' },
      { version: '1.35.1', classification: 'supported' },
      { version: '1.34.3', classification: 'supported' },
      { version: '1.34.1', classification: 'deprecated' },
      { version: '1.33.5', classification: 'supported' },
      { version: '1.33.2', classification: 'deprecated' },
      { version: '1.32.9', ...EXPIRED },
    ],
  },
  machineImages: [
    {
      name: 'local',
      versions: [
        { version: '1.1.0', classification: 'supported' },
        { version: '1.0.0', classification: 'deprecated' },
        { version: '0.9.0', ...EXPIRED },
      ],
    },
  ],
  machineTypes: [
    { ...machine, name: 'local', cpu: '2', memory: '8Gi' },
    { ...machine, name: 'local-large', cpu: '8', memory: '32Gi' },
    { ...machine, name: 'local-retired', cpu: '1', memory: '2Gi', usable: false },
  ],
  volumeTypes: [{ name: 'standard', class: 'standard', usable: true, minSize: '20Gi' }],
  regions: [
    {
      name: 'local',
      zones: [{ name: 'local-a' }, { name: 'local-b' }, { name: 'local-c', unavailableMachineTypes: ['local-large'] }],
    },
    { name: 'local-2', zones: [{ name: 'local-2-a' }] },
  ],
};

/** For trying cloud checks against moto, which needs a real region. */
export const AWS_PROFILE: ProfileSpec = {
  ...LOCAL_PROFILE,
  type: 'aws',
  machineTypes: [{ ...machine, name: 'm6i.large', cpu: '2', memory: '8Gi' }],
  regions: [{ name: 'eu-west-1', zones: [{ name: 'eu-west-1a' }, { name: 'eu-west-1b' }] }],
};

export function classOf({ classification = 'supported', expirationDate, lifecycle }: Version): string {
  const hasPassed = (time: string): boolean => Date.parse(time) <= Date.now();
  if (!lifecycle) return expirationDate && hasPassed(expirationDate) ? 'expired' : classification;
  return lifecycle.findLast(({ startTime }) => !startTime || hasPassed(startTime))?.classification ?? 'unavailable';
}

export function compareVersions(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}

export function minorOf(version: string | undefined): number {
  return Number(version?.split('.')[1]);
}

/** The newest supported version, of those that start with `prefix` (such as `1.34`) if there is one. */
export function newestSupported(versions: Version[], prefix?: string): string | undefined {
  return versions
    .filter((entry) => classOf(entry) === 'supported' && (!prefix || entry.version.startsWith(`${prefix}.`)))
    .map(({ version }) => version)
    .sort(compareVersions)
    .at(-1);
}
