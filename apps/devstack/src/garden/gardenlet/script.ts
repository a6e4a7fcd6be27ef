import { ERROR_CODES, SCRIPT_ANNOTATION, type Shoot } from '../shoot.js';

const isCode = (argument: string): boolean => argument.split('+').every((code) => Object.hasOwn(ERROR_CODES, code));
const isSeconds = (argument: string): boolean => /^\d{1,6}(\.\d+)?$/.test(argument);
const none = (): boolean => false;

/** Each script, and which `:argument` it accepts. */
const SCRIPTS = {
  healthy: none,
  'collects-pods': isSeconds,
  'create-error': isCode,
  'create-hangs': none,
  'delete-error': isCode,
  'drops-api-server': none,
  'force-fails': isCode,
  'foreign-finalizer': none,
  hang: none,
  'heals-on-retry': none,
  'hibernation-fails': isCode,
  'hibernation-refused': none,
  'ignores-retry': none,
  'incomplete-dns': none,
  manual: none,
  'no-code': none,
  'no-seed': none,
  'outdated-spec': none,
  'pods-stuck': none,
  'quota-lifetime': isSeconds,
  'rate-limited': none,
  slow: isSeconds,
  'slow-delete': isSeconds,
  'stale-error': isSeconds,
  'stale-extension-error': isCode,
  'stuck-cleanup': none,
  'text-only': none,
  unreachable: (argument: string) => argument === 'silent' || argument === 'external',
  unscheduled: none,
  'update-fails': isCode,
  'viewer-denied': (argument: string) => /^[a-z]+(\+[a-z]+)*$/.test(argument),
  'wake-fails': isCode,
};

export type ScriptName = keyof typeof SCRIPTS;
/** The scripts that a Shoot follows, each with its argument if it has one. */
export type Script = Map<ScriptName, string | undefined>;

function parse(text: string = ''): [string, string | undefined][] {
  const parts = text.split(',').filter((part) => part.trim());
  return parts.map((part) => part.trim().split(':')).map(([name = '', argument]) => [name, argument]);
}

export function scriptOf(shoot: Shoot): Script {
  return new Map(parse(shoot.metadata.annotations?.[SCRIPT_ANNOTATION])) as Script;
}

/** The cluster lifetime of the Quota that the script puts the Shoot under, if it does. */
export function quotaLifetimeMs(shoot: Shoot): number | undefined {
  const script = scriptOf(shoot);
  return script.has('quota-lifetime') ? Number(script.get('quota-lifetime') ?? 86_400) * 1000 : undefined;
}

/** Why the annotation cannot be followed. A mistyped script would otherwise pass for a healthy one. */
export function scriptProblem(text: string | undefined): string | undefined {
  for (const [name, argument] of parse(text)) {
    if (!Object.hasOwn(SCRIPTS, name)) return `Unsupported value: "${name}": use ${Object.keys(SCRIPTS).join(', ')}`;
    if (argument !== undefined && !SCRIPTS[name as ScriptName](argument)) {
      return `Invalid value: the script "${name}" does not take "${argument}"`;
    }
  }
  return undefined;
}
