import { minorOf } from './setup/cloud-profile.js';
import { OPERATION, workersOf, type Credential, type Shoot } from './shoot.js';

/** What an operation does to one credential. One that is replaced in a single step has no phase. */
export interface RotationStep {
  credential: Credential;
  phase?: 'Preparing' | 'PreparingWithoutWorkersRollout' | 'Completing';
  /** The phase that the credential must be in. */
  needs?: 'Completed' | 'Prepared' | 'an older Kubernetes';
  completesByItself?: boolean;
}

const IN_PHASES = /^rotate-(credentials|ca|serviceaccount-key)-(start|start-without-workers-rollout|complete)$/;
const OTHERS = /^rotate-(ssh-keypair|observability-credentials|etcd-encryption-key(-start|-complete)?)$/;

/** The one-shot operations that the Shoot's annotation asks for. */
export function operationsOf({ metadata }: Shoot): string[] {
  const operations = metadata.annotations?.[OPERATION]?.split(';') ?? [];
  return operations.map((operation) => operation.trim()).filter(Boolean);
}

export function isRotation(operation: string): boolean {
  return IN_PHASES.test(operation) || OTHERS.test(operation);
}

export function phaseOf({ status }: Shoot, credential: Credential): string | undefined {
  return status?.credentials?.rotation?.[credential]?.phase;
}

export function rotationStepsOf(operation: string, { spec }: Shoot): RotationStep[] {
  if (!isRotation(operation)) return [];
  const completes = operation.endsWith('-complete');
  const covers = (name: string): boolean =>
    operation.startsWith(`rotate-${name}`) || operation.startsWith('rotate-credentials');
  const start = operation.endsWith('-without-workers-rollout') ? 'PreparingWithoutWorkersRollout' : 'Preparing';
  const step = completes
    ? ({ phase: 'Completing', needs: 'Prepared' } as const)
    : ({ phase: start, needs: 'Completed' } as const);

  const steps: RotationStep[] = [];
  if (covers('ca-')) steps.push({ credential: 'certificateAuthorities', ...step });
  if (covers('serviceaccount-key')) steps.push({ credential: 'serviceAccountKey', ...step });
  if (covers('etcd')) steps.push(...etcdSteps(operation, minorOf(spec.kubernetes?.version) >= 34));
  if (completes) return steps;
  if (covers('observability')) steps.push({ credential: 'observability' });
  const hasSsh = workersOf(spec).length > 0 && spec.provider?.workersSettings?.sshAccess?.enabled !== false;
  if (covers('ssh') && hasSsh) steps.push({ credential: 'sshKeypair' });
  return steps;
}

/** From Kubernetes 1.34 on, the rotation of this key has no second step to ask for. */
function etcdSteps(operation: string, isSingleStep: boolean): RotationStep[] {
  const credential = 'etcdEncryptionKey';
  if (isSingleStep && operation.startsWith('rotate-etcd-encryption-key-')) {
    return [{ credential, needs: 'an older Kubernetes' }];
  }
  if (operation.endsWith('-complete'))
    return isSingleStep ? [] : [{ credential, phase: 'Completing', needs: 'Prepared' }];
  const completesByItself = isSingleStep || operation === 'rotate-etcd-encryption-key';
  return [{ credential, phase: 'Preparing', needs: 'Completed', completesByItself }];
}
