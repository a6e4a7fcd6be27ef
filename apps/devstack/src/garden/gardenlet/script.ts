import { ERROR_CODES, SCRIPT_ANNOTATION, type Shoot } from '../shoot.js';

const isCode = (argument: string): boolean => Object.hasOwn(ERROR_CODES, argument);
const isSeconds = (argument: string): boolean => /^\d{1,6}(\.\d+)?$/.test(argument);
const none = (): boolean => false;

/** Each script, and which `:argument` it accepts. */
const SCRIPTS = {
  healthy: none,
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
  manual: none,
  'pods-stuck': none,
  slow: isSeconds,
  'slow-delete': isSeconds,
  'stale-error': isSeconds,
  'stuck-cleanup': none,
  'text-only': none,
  unreachable: (argument: string) => argument === 'silent',
  unscheduled: none,
  'update-fails': isCode,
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
