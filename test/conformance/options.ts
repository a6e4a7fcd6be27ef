import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

export const USAGE = `Checks that a garden behaves as shootkeeper expects. It creates real clusters, and deletes them again.

  KUBECONFIG=garden.yaml npm run test:garden -- --namespace NAME --template FILE
  npm run test:garden -- --dev-garden

  --namespace NAME            The project's namespace.
  --template FILE             A Shoot that works in that namespace. Its name is not used.
  --failing-template FILE     A Shoot whose deletion fails with a code that allows force. The suite forces it,
                              which leaks its cloud resources. Without this, the checks of force are skipped.
  --approver-kubeconfig FILE  A second user, who sends each DELETE if the project asks for dual approval.
  --dry-run                   Run only the checks that create nothing.
  --yes                       Do not ask before creating Shoots.
  --wait-minutes N            How long one of Gardener's operations may take. The default is 45.
  --clean-up RUN              Only delete the Shoots of an earlier run that was killed.
  --report FILE               Also write the results as JSON.
  --dev-garden                Start a dev garden and check that one. This is the default if nothing names a garden.`;

/** A mistake that the user can mend. Its message is all that is shown. */
export class UsageError extends Error {}

export interface Target {
  kubeconfig: string;
  namespace: string;
  template?: string;
  failingTemplate?: string;
  approverKubeconfig?: string;
}

export interface Options {
  /** Undefined stands for a dev garden. */
  target?: Target;
  help: boolean;
  dryRun: boolean;
  yes: boolean;
  waitMs: number;
  cleanUp?: string;
  report?: string;
}

const [text, flag] = [{ type: 'string' }, { type: 'boolean', default: false }] as const;
const FLAGS = {
  namespace: text,
  template: text,
  'failing-template': text,
  'approver-kubeconfig': text,
  'dry-run': flag,
  yes: flag,
  'wait-minutes': text,
  'clean-up': text,
  report: text,
  'dev-garden': flag,
  help: { ...flag, short: 'h' },
};

export function parseOptions(args: string[], env: NodeJS.ProcessEnv): Options {
  const values = read(args);
  // npm runs a script in the project's folder, but the user's paths start from where they typed the command.
  const pathOf = (path?: string) => path && resolve(env.INIT_CWD ?? '.', path);
  const { help, yes, namespace, template, 'clean-up': cleanUp, 'dry-run': dryRun } = values;
  const waitMs = Number(values['wait-minutes'] ?? 45) * 60_000;
  if (!(waitMs > 0)) throw new UsageError('--wait-minutes must be a number above 0.');
  const options = { help, yes, dryRun, waitMs, cleanUp, report: pathOf(values.report) };

  const named = [namespace, template, cleanUp, values['failing-template'], values['approver-kubeconfig']];
  const namesGarden = named.some((value) => value !== undefined);
  if (values['dev-garden'] && namesGarden) throw new UsageError('--dev-garden brings its own namespace and templates.');
  if (help || values['dev-garden'] || !(namesGarden || env.KUBECONFIG)) return options;

  if (!env.KUBECONFIG) throw new UsageError("Set KUBECONFIG to the garden's kubeconfig. There is no default.");
  if (!namespace) throw new UsageError("Name the project's namespace with --namespace, or pass --dev-garden.");
  if (cleanUp === undefined && !template) throw new UsageError('Name a Shoot manifest with --template.');
  if (cleanUp !== undefined && !/^[0-9a-f]{6}$/.test(cleanUp)) {
    throw new UsageError('--clean-up takes the six characters that the earlier run printed as its id.');
  }
  if (cleanUp && dryRun) throw new UsageError('--clean-up deletes Shoots, so it cannot be a dry run.');
  const target = {
    kubeconfig: pathOf(env.KUBECONFIG)!,
    namespace,
    template: pathOf(template),
    failingTemplate: pathOf(values['failing-template']),
    approverKubeconfig: pathOf(values['approver-kubeconfig']),
  };
  return { ...options, target };
}

function read(args: string[]) {
  try {
    return parseArgs({ args, options: FLAGS }).values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n\n${USAGE}`);
  }
}
