import { fieldOf, type Json, type JsonObject, objectsIn } from './json.js';
import { annotationOf, type Shoot } from './shoot.js';
import { type Time, toTime } from './time.js';

/** A Quota's cluster lifetime. Gardener deletes the Shoot at this time, whatever protection the cluster has here. */
export const EXPIRATION_ANNOTATION = 'shoot.gardener.cloud/expiration-timestamp';

export interface Pool {
  name: string;
  minimum: number | null;
  maximum: number | null;
  machineType: string | null;
  image: { name: string; version: string | null } | null;
  kubernetesVersion: string | null;
}

export type Rotation = { phase: string | null; lastInitiationTime: Time | null; lastCompletionTime: Time | null };

export function textOf(value: Json | undefined): string | null {
  return typeof value === 'string' ? value : null;
}

export function timeOf(value: Json | undefined): Time | null {
  const time = typeof value === 'string' && /^\d{4}-/.test(value) ? Date.parse(value) : NaN;
  return Number.isNaN(time) ? null : toTime(value as string);
}

export function poolsIn(spec: JsonObject): JsonObject[] {
  return objectsIn(fieldOf(spec.provider, 'workers'));
}

/** A pool without a Kubernetes version of its own runs the control plane's. */
export function poolsOf({ spec }: Pick<Shoot, 'spec'>): Pool[] {
  return poolsIn(spec).map(({ name, minimum, maximum, machine, kubernetes }) => {
    const image = fieldOf(machine, 'image');
    const imageName = textOf(fieldOf(image, 'name'));
    return {
      name: textOf(name) ?? '',
      minimum: typeof minimum === 'number' ? minimum : null,
      maximum: typeof maximum === 'number' ? maximum : null,
      machineType: textOf(fieldOf(machine, 'type')),
      image: imageName === null ? null : { name: imageName, version: textOf(fieldOf(image, 'version')) },
      kubernetesVersion: textOf(fieldOf(kubernetes, 'version') ?? fieldOf(spec.kubernetes, 'version')),
    };
  });
}

/** The pools, cut down to what `poolsOf` reads. */
export function summarizePools(shoot: Pick<Shoot, 'spec'>): JsonObject[] {
  return poolsOf(shoot).map(({ name, minimum, maximum, machineType, image, kubernetesVersion }) => ({
    ...{ name, minimum, maximum },
    machine: { type: machineType, image },
    kubernetes: { version: kubernetesVersion },
  }));
}

/** By Gardener's names for its credentials, such as `certificateAuthorities`. One that was never rotated is absent. */
export function rotationsOf({ status }: Pick<Shoot, 'status'>): Record<string, Rotation> {
  const rotations = Object.entries(status?.credentials?.rotation ?? {}).map(([name, rotation]): [string, Rotation] => [
    name,
    {
      phase: textOf(fieldOf(rotation, 'phase')),
      lastInitiationTime: timeOf(fieldOf(rotation, 'lastInitiationTime')),
      lastCompletionTime: timeOf(fieldOf(rotation, 'lastCompletionTime')),
    },
  ]);
  return Object.fromEntries(rotations);
}

export function lifetimeEndOf(shoot: Shoot): Time | null {
  return timeOf(annotationOf(shoot, EXPIRATION_ANNOTATION));
}
