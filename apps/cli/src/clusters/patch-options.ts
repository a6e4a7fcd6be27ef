import type { Schemas } from '@app/client';
import { Refusal } from '../errors.js';
import type { CliCommand } from '../terminal/command.js';
import { collectPairs, timeFrom } from '../terminal/parsers.js';
import { collectJson, collectText, type CreateFlags, withFlags } from './create-flags.js';

export interface PatchOptions extends Pick<CreateFlags, 'set' | 'setJson' | 'policy'> {
  file?: string;
  setLabel?: Record<string, string>;
  setAnnotation?: Record<string, string>;
  expires?: string | false;
  override?: boolean;
}

/** The flags that make a patch, for one cluster or for a rollout. */
export function withPatchOptions(command: CliCommand): CliCommand {
  return command
    .option('-f, --file <file>', 'a merge patch in YAML or JSON, or - for standard input; flags override it')
    .option('--set <path=text>', 'set a field of the spec to text; may be repeated', collectText)
    .option('--set-json <path=json>', 'set a field of the spec to JSON; null removes it', collectJson)
    .option('--set-label <key=value>', 'set a label; may be repeated', collectPairs)
    .option('--set-annotation <key=value>', 'set an annotation; may be repeated', collectPairs)
    .option('--policy <policy>', 'set the policy')
    .option('--expires <time>', 'delete it then, or after a duration such as 7d', timeFrom('ahead'))
    .option('--no-expires', 'remove the expiry')
    .option('--override', 'as an admin, change what the plan fixes');
}

/** Undefined if the options ask for no change. */
export async function patchOf(options: PatchOptions): Promise<Schemas['ClusterPatch'] | undefined> {
  const { file, set, setJson, policy, setLabel: label, setAnnotation: annotation, expires } = options;
  const flags = { set, setJson, policy, label, annotation, expires: expires || undefined };
  const patch = withFlags(file === undefined ? {} : await patchIn(file), undefined, flags);
  if (expires === false) patch.expiresAt = null;
  return Object.keys(patch).length > 0 ? patch : undefined;
}

async function patchIn(file: string): Promise<Record<string, unknown>> {
  const { readDocuments } = await import('../resources/documents.js');
  const [first, ...others] = await readDocuments([file]);
  if (first && others.length === 0) return first.body;
  throw new Refusal(`${file} holds ${others.length + 1} documents, and a patch is one.`);
}
