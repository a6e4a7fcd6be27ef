import { ERROR_CODES, type Shoot } from '../shoot.js';
import { TASKS, type Flow, type Task } from './flows.js';
import { scriptOf, type Script, type ScriptName } from './script.js';

export interface Fault {
  text: string;
  codes?: string[];
  /** The extension raised it while it reconciled, and a deletion that timed out only repeats it. */
  isRepeated?: boolean;
  /** Whether the gardenlet gives up. */
  fatal: boolean;
}

export interface FaultContext {
  cleanupScale: number;
  terminatingPods(shoot: Shoot): Promise<string[]>;
  removeTerminatingPods(shoot: Shoot): Promise<void>;
}

const CLEANUP = 'ERR_CLEANUP_CLUSTER_RESOURCES';
const UNAUTHENTICATED = 'ERR_INFRA_UNAUTHENTICATED';
const DEPENDENCIES = 'ERR_INFRA_DEPENDENCIES';
const API_CLEANUP_ANNOTATION = 'shoot.gardener.cloud/cleanup-extended-apis-finalize-grace-period-seconds';
const API_CLEANUP_SECONDS = 3600;
const POD_COLLECTION_SECONDS = 300;

/** How the Shoot's script makes a task fail, if it does. */
export async function faultOf(shoot: Shoot, flow: Flow, task: Task, world: FaultContext): Promise<Fault | undefined> {
  const script = scriptOf(shoot);
  if (script.has('heals-on-retry') && hasFailed(shoot, task)) return undefined;
  const scripted = (name: ScriptName, code: string): Fault | undefined =>
    script.has(name) ? coded(script.get(name) ?? code) : undefined;
  const { hibernated } = shoot.status ?? {};

  switch (task) {
    case 'controlPlane': {
      const wasAsleep = hibernated || hasFailed(shoot, 'hibernate') || hasFailed(shoot, task);
      return wasAsleep && !flow.tasks.includes('hibernate')
        ? scripted('wake-fails', 'ERR_INFRA_QUOTA_EXCEEDED')
        : undefined;
    }
    case 'infrastructure':
      if (flow.type !== 'Create') return undefined;
      if (script.has('rate-limited') && !hasFailed(shoot, task)) return coded('ERR_INFRA_RATE_LIMITS_EXCEEDED');
      if (script.has('stale-error')) return coded(UNAUTHENTICATED);
      return scripted('stale-extension-error', UNAUTHENTICATED) ?? scripted('create-error', UNAUTHENTICATED);
    case 'workers':
      return flow.type === 'Reconcile' ? scripted('update-fails', 'ERR_CONFIGURATION_PROBLEM') : undefined;
    case 'hibernate':
      return hibernated ? undefined : scripted('hibernation-fails', 'ERR_PROBLEMATIC_WEBHOOK');
    case 'cleanApis':
      return apiCleanupFault(shoot, script, world.cleanupScale);
    case 'cleanResources': {
      if (deletionCode(script) === CLEANUP) return coded(CLEANUP);
      if (collectsPodsNow(shoot, script, world.cleanupScale)) await world.removeTerminatingPods(shoot);
      const pods = script.has('pods-stuck') ? await world.terminatingPods(shoot) : [];
      return pods.length > 0 ? coded(CLEANUP, `pods are still present: ${pods.join(', ')}`) : undefined;
    }
    case 'destroyInfrastructure': {
      if (script.has('text-only')) return { text: `invalid token, see ${UNAUTHENTICATED}`, fatal: true };
      if (script.has('no-code')) return { text: 'the cloud refused to delete', codes: [], fatal: false };
      const old = scripted('stale-extension-error', UNAUTHENTICATED);
      if (old) return { ...old, isRepeated: true };
      const code = deletionCode(script);
      return code === undefined || code === CLEANUP ? undefined : coded(code);
    }
    case 'dropDns':
      return scripted('force-fails', 'ERR_INFRA_UNAUTHORIZED');
    default:
      return undefined;
  }
}

/** Whether the task neither ends nor fails for as long as the script stays. */
export function hangs(script: Script, flow: Flow, task: Task): boolean {
  if (task === 'destroyWorkers') return script.has('hang');
  return task === 'infrastructure' && flow.type === 'Create' && script.has('create-hangs');
}

/** How long the script stretches the whole flow to, if it does. */
export function slowFlowMs(script: Script, flow: Flow, stepMs: number): number | undefined {
  const names: ScriptName[] = flow.type === 'Delete' ? ['slow-delete', 'stale-error', 'slow'] : ['slow'];
  const name = names.find((each) => script.has(each));
  if (!name) return undefined;
  const seconds = script.get(name);
  return seconds === undefined ? 100 * stepMs : Number(seconds) * 1000;
}

function deletionCode(script: Script): string | undefined {
  if (script.has('delete-error')) return script.get('delete-error') ?? DEPENDENCIES;
  if (script.has('create-error')) return script.get('create-error') ?? UNAUTHENTICATED;
  const needsAnError = script.has('heals-on-retry') || script.has('ignores-retry') || script.has('force-fails');
  return needsAnError && !script.has('pods-stuck') && !script.has('stuck-cleanup') ? DEPENDENCIES : undefined;
}

/** A stuck CustomResourceDefinition, whose finalizers Gardener strips when its time is up. */
function apiCleanupFault({ metadata }: Shoot, script: Script, scale: number): Fault | undefined {
  const annotations = metadata.annotations ?? {};
  if ('shoot.gardener.cloud/skip-cleanup' in annotations) return undefined;
  const override = annotations[API_CLEANUP_ANNOTATION] ?? String(API_CLEANUP_SECONDS);
  if (!/^[-+]?\d+$/.test(override)) return { text: `${API_CLEANUP_ANNOTATION} is not a whole number`, fatal: false };
  const waitMs = Math.min(Number(override), API_CLEANUP_SECONDS) * scale * 1000;
  if (!script.has('stuck-cleanup') || Date.now() >= Date.parse(metadata.deletionTimestamp ?? '') + waitMs) return;
  return coded(CLEANUP, 'CustomResourceDefinitions are still present: widgets.example.com');
}

function collectsPodsNow({ metadata }: Shoot, script: Script, scale: number): boolean {
  const seconds = Number(script.get('collects-pods') ?? POD_COLLECTION_SECONDS * scale);
  return script.has('collects-pods') && Date.now() >= Date.parse(metadata.deletionTimestamp ?? '') + seconds * 1000;
}

function hasFailed(shoot: Shoot, task: Task): boolean {
  return shoot.status?.lastErrors?.some(({ taskID }) => taskID === TASKS[task]) ?? false;
}

/** A provider attaches every code that matches, so `joined` can be several, with `+` between them. */
function coded(joined: string, text?: string): Fault {
  const codes = joined.split('+');
  const fatal = codes.some((code) => ERROR_CODES[code]?.fatal);
  return { codes, text: text ?? codes.map((code) => ERROR_CODES[code]?.text).join('; '), fatal };
}
