import { isDeepStrictEqual } from 'node:util';
import { quotaLifetimeMs, scriptOf, scriptProblem } from '../gardenlet/script.js';
import { ApiError } from '../kube/status.js';
import type { Project } from '../project.js';
import { completeScheduledSpec, SEED } from '../scheduling.js';
import type { ProfileSpec } from '../setup/cloud-profile.js';
import { findWrongType, shootSpecSchema } from '../setup/schema.js';
import {
  BUMPS_FIELD,
  CONFIRMATION,
  CONFIRMED_BY,
  EXPIRATION,
  FINALIZER,
  FORCE,
  hasFinalizer,
  hasFlag,
  hibernationPossible,
  REFERENCE_FINALIZER,
  SCRIPT_ANNOTATION,
  type Shoot,
  type ShootSpec,
} from '../shoot.js';
import { applyDefaults } from './defaults.js';
import { forceProblems, guardFinalizer } from './deletion-rules.js';
import { consumeOperations, operationProblems } from './operation-rules.js';
import { keepOwnMarks } from '../own-marks.js';
import { profileProblems } from './profile-rules.js';
import { guardReferences, type Permission } from './reference-rules.js';
import { forbidden, invalid, listProblems, type Problem } from './refusals.js';
import { nameProblems, specChangeProblems, specProblems } from './spec-rules.js';

export interface Write {
  /** Changed in place into what is to be stored. */
  shoot: Shoot;
  old?: Shoot;
  user: string;
  project: Project;
  /** Whether the user has this permission in the Shoot's namespace. */
  may(permission: Permission): Promise<boolean>;
  findProfile(kind: string, name: string, namespace: string): Promise<ProfileSpec | undefined>;
}

const PROFILE_KINDS = ['CloudProfile', 'NamespacedCloudProfile'];

/** Defaults and judges a create or an update as Gardener's API server does. Throws ApiError to refuse it. */
export async function admitWrite(write: Write): Promise<void> {
  const { shoot, old, user, project } = write;
  const { [BUMPS_FIELD]: bumps, ...oldSpec } = old?.spec ?? {};
  const { [BUMPS_FIELD]: _sent, ...spec } = (shoot.spec as ShootSpec | undefined) ?? {};
  shoot.spec = spec;

  if (!old || !isDeepStrictEqual(spec, oldSpec)) await admitSpec(write);
  const specChanged = old !== undefined && !isDeepStrictEqual(JSON.parse(JSON.stringify(spec)), oldSpec);
  const problems = [...scriptProblems(shoot, old), ...operationProblems(shoot, old), ...forceProblems(shoot, old)];
  if (!old) problems.push(...nameProblems(shoot.metadata.name ?? '', project.name), ...finalizerProblems(shoot));
  // Also on a write that leaves the spec alone, such as the confirmation of a deletion.
  problems.push(...specProblems(spec));
  if (specChanged) problems.push(...specChangeProblems(spec, oldSpec));
  if (specChanged && old.metadata.deletionTimestamp) {
    problems.push(['spec', 'Forbidden: cannot be changed while the Shoot is being deleted']);
  }
  if (problems.length > 0) throw invalid(shoot, problems);

  if (old) guardFinalizer(shoot, old);
  if (old) guardExpiration(shoot, old);
  if (specChanged) guardHibernation(shoot, old);
  await guardReferences(shoot, old, (permission) => write.may(permission));
  recordConfirmer(shoot, old, user);
  keepOwnMarks(shoot, old, user);
  const bumped =
    old && !specChanged && (hasFlag(shoot, FORCE) !== hasFlag(old, FORCE) || consumeOperations(shoot, old));
  if (bumped || bumps) spec[BUMPS_FIELD] = Number(bumps ?? 0) + (bumped ? 1 : 0);
}

async function admitSpec(write: Write): Promise<void> {
  const { shoot, old } = write;
  const { spec, metadata } = shoot;
  const wrongType = findWrongType(spec, shootSpecSchema, 'spec');
  if (wrongType) throw new ApiError(400, `Shoot in version "v1beta1" cannot be handled as a Shoot: ${wrongType}`);
  if (!old && spec.cloudProfile && spec.cloudProfileName) {
    throw new ApiError(500, 'a new Shoot cannot set both spec.cloudProfileName and spec.cloudProfile');
  }
  const { kind = 'CloudProfile', name = spec.cloudProfileName } = spec.cloudProfile ?? {};
  if (!name) throw invalid(shoot, [['spec.cloudProfile.name', 'Required value']]);
  const profile = PROFILE_KINDS.includes(kind) ? await write.findProfile(kind, name, metadata.namespace) : undefined;
  if (!profile) throw new ApiError(500, `Internal error occurred: could not find the ${kind} "${name}"`);

  if (spec.seedName !== undefined && spec.seedName !== SEED) {
    const seed = `"${spec.seedName}"`;
    throw new ApiError(500, `Internal error occurred: could not find referenced seed ${seed}: seed ${seed} not found`);
  }
  const before = old?.spec.cloudProfile;
  if (kind === 'CloudProfile' && before?.kind === kind && before.name !== name) {
    throw new ApiError(500, `the cloud profile "${name}" is not related to "${before.name}", which the Shoot has`);
  }

  applyDefaults(spec, old?.spec, profile);
  if (spec.seedName) completeScheduledSpec(spec);
  if (old && spec.seedName !== old.spec.seedName) {
    throw forbidden(shoot, 'spec.seedName changes only through the shoots/binding subresource');
  }
  const unsupported = [...profileProblems(spec, old?.spec, profile)];
  if (unsupported.length > 0) throw forbidden(shoot, listProblems(unsupported));
}

function* scriptProblems(shoot: Shoot, old: Shoot | undefined): Generator<Problem> {
  const problem = scriptProblem(shoot.metadata.annotations?.[SCRIPT_ANNOTATION]);
  if (problem) yield [`metadata.annotations[${SCRIPT_ANNOTATION}]`, problem];
  if (old && scriptOf(old).has('outdated-spec') && scriptOf(shoot).has('outdated-spec')) {
    yield [
      'spec.kubernetes.kubeAPIServer.featureGates',
      'Forbidden: the feature gate "Retired" is no longer supported',
    ];
  }
}

function guardExpiration(shoot: Shoot, old: Shoot): void {
  const lifetimeMs = quotaLifetimeMs(old);
  const asked = shoot.metadata.annotations?.[EXPIRATION];
  if (lifetimeMs === undefined || asked === undefined || asked === old.metadata.annotations?.[EXPIRATION]) return;
  if (!/^\d{4}-\d\d-\d\dT/.test(asked) || Number.isNaN(Date.parse(asked))) {
    throw new ApiError(500, `Internal error occurred: cannot parse "${asked}" as a time`);
  }
  if (Date.parse(asked) > Date.now() + lifetimeMs) throw forbidden(shoot, 'the requested expiration time is too late');
}

function finalizerProblems(shoot: Shoot): Problem[] {
  return [FINALIZER, REFERENCE_FINALIZER]
    .filter((finalizer) => hasFinalizer(shoot, finalizer))
    .map((finalizer) => ['metadata.finalizers', `Forbidden: "${finalizer}" cannot be set at creation`]);
}

function guardHibernation(shoot: Shoot, old: Shoot): void {
  if (!shoot.spec.hibernation?.enabled || old.spec.hibernation?.enabled) return;
  const constraint = hibernationPossible(old);
  if (constraint && constraint.status !== 'True') {
    throw forbidden(shoot, `'HibernationPossible' constraint is '${constraint.status}': ${constraint.message}`);
  }
}

function recordConfirmer(shoot: Shoot, old: Shoot | undefined, user: string): void {
  const annotations = shoot.metadata.annotations ?? {};
  const first = hasFlag(old, CONFIRMATION) ? old?.metadata.annotations?.[CONFIRMED_BY] : undefined;
  if (hasFlag(shoot, CONFIRMATION)) annotations[CONFIRMED_BY] = first ?? user;
  else delete annotations[CONFIRMED_BY];
}
