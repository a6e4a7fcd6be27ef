import { readFile } from 'node:fs/promises';
import { isObject, parseDocuments } from '@app/contract/documents';
import { UsageError } from './options.js';

export interface Template {
  labels: Record<string, string>;
  annotations: Record<string, string>;
  spec: any;
}

/** An exported Shoot has these. They would hand our Shoot to an installation, or act on it before the checks do. */
const NOT_COPIED =
  /^(shootkeeper\.dev|(confirmation\.|deletion\.|maintenance\.)?gardener\.cloud|.*(extensions|seed)\.gardener\.cloud)\/|^shoot\.gardener\.cloud\/(status|tasks|ignore|expiration-timestamp)$|^kubectl\.kubernetes\.io\//;

/** Reads the one Shoot in a file, without its name, status and hibernation, which the suite controls itself. */
export async function readTemplate(path: string): Promise<Template> {
  const documents: any[] = await readFile(path)
    .then(parseDocuments)
    .catch(({ message }) => {
      throw new UsageError(`Cannot read the template ${path}: ${message}`);
    });
  const shoots = documents
    .flatMap((each) => (Array.isArray(each.items) ? each.items : [each]))
    .filter((each) => each?.kind === 'Shoot');
  if (shoots.length !== 1) {
    throw new UsageError(`The template ${path} must hold one document of the kind Shoot, but it has ${shoots.length}.`);
  }
  const [{ metadata, spec }] = shoots;
  if (!isObject(spec)) throw new UsageError(`The Shoot in the template ${path} has no spec.`);
  const { hibernation, ...rest } = spec;
  return { labels: copied(metadata?.labels), annotations: copied(metadata?.annotations), spec: rest };
}

function copied(marks?: Record<string, string> | null) {
  return Object.fromEntries(Object.entries(marks ?? {}).filter(([key]) => !NOT_COPIED.test(key)));
}

export function describeTemplate({ spec }: Template): string {
  const pools: any[] = spec.provider?.workers ?? [];
  const workers = pools.map(
    ({ minimum, maximum, machine }) => `${minimum} to ${maximum} machines of type ${machine?.type}`,
  );
  return `provider ${spec.provider?.type}, region ${spec.region}, ${workers.join(', ') || 'no workers'}`;
}
