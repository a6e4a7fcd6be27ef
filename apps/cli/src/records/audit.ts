import { pipeline } from 'node:stream/promises';
import { type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import type { CliCommand } from '../terminal/command.js';
import { timeFrom } from '../terminal/parsers.js';
import { type Output, showList } from '../terminal/output.js';
import type { Columns } from '../terminal/table.js';
import { harmless } from '../terminal/text.js';
import { inSeconds } from '../terminal/time.js';

type Entry = Schemas['AuditEntry'];

interface AuditOptions extends Partial<Record<'since' | 'until' | 'actor' | 'name' | 'tenant', string>> {
  kind?: Entry['kind'];
  output: Output['output'] | 'csv';
}

function changedFields({ before, after }: Entry): string | null {
  if (!before || !after) return null;
  const differs = (field: string): boolean => JSON.stringify(before[field]) !== JSON.stringify(after[field]);
  return Object.keys({ ...before, ...after })
    .filter((field) => field !== 'request' && differs(field))
    .join(',');
}

const COLUMNS: Columns<Entry> = {
  AT: ({ at }) => inSeconds(at),
  ACTOR: ({ actor }) => actor,
  ACTION: ({ action }) => action,
  KIND: ({ kind }) => kind,
  NAME: ({ name }) => name,
  TENANT: ({ tenant }) => tenant,
  CHANGED: changedFields,
};

export function registerAudit(program: CliCommand): void {
  program
    .command('audit')
    .description('list who changed what, oldest first')
    .option('--since <when>', 'a duration back from now, such as 7d, or an RFC 3339 time', timeFrom('back'))
    .option('--until <when>', 'only entries before this; given like --since', timeFrom('back'))
    .option('--actor <name>', 'only what this actor did')
    .option('--kind <kind>', 'only this kind of thing, such as policy, token or cluster')
    .option('--name <name>', 'only things with this name')
    .option('--tenant <tenant>', "only this tenant's things")
    .outputOption('csv')
    .examples('shootkeeper audit --kind policy --since 7d -o yaml', 'shootkeeper audit -o csv > audit.csv')
    .action(audit);
}

async function audit({ output, ...filter }: AuditOptions): Promise<void> {
  const client = connect();
  if (output !== 'csv') {
    const list = await wholeList(client, '/v1/admin/audit', { query: filter });
    return showList(list, { output }, COLUMNS, 'No entries found.');
  }
  // An export may be large and slow, so it bypasses the client's buffering and its time limit.
  const streaming = { parseAs: 'stream', fetch, redirect: 'manual', headers: { Accept: 'text/csv' } } as const;
  const body = await unwrap(client.GET('/v1/admin/audit', { params: { query: filter }, ...streaming }));
  const shown = async function* (chunks: AsyncIterable<string>): AsyncGenerator<string> {
    for await (const chunk of chunks) yield process.stdout.isTTY ? harmless(chunk.replaceAll('\r', '')) : chunk;
  };
  if (body) await pipeline(body.pipeThrough(new TextDecoderStream()), shown, process.stdout, { end: false });
}
