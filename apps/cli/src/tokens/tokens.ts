import { type Schemas, unwrap } from '@app/client';
import { Option } from 'commander';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import type { CliCommand } from '../terminal/command.js';
import { timeFrom } from '../terminal/parsers.js';
import { Refusal } from '../errors.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { type Output, show, showList } from '../terminal/output.js';
import { type Columns, fields, table } from '../terminal/table.js';
import { tell, useOf } from '../terminal/text.js';
import { age, inSeconds } from '../terminal/time.js';

const COLUMNS: Columns<Schemas['Token']> = {
  ID: ({ id }) => id,
  NAME: ({ name }) => name,
  ROLE: ({ role }) => role,
  TENANT: ({ tenant }) => tenant,
  'CREATED-BY': ({ createdBy }) => createdBy,
  AGE: ({ createdAt }) => age(createdAt),
  'LAST-USE': ({ lastUsedAt }) => age(lastUsedAt),
  EXPIRES: ({ expiresAt }) => expiresAt && inSeconds(expiresAt),
};

const REVOCATION: Columns<Schemas['Token']> = {
  REVOKED: ({ revokedAt }) => revokedAt && inSeconds(revokedAt),
  'REVOKED-BY': ({ revokedBy }) => revokedBy,
};

type CreateOptions = Pick<Schemas['TokenInput'], 'role' | 'tenant'> & { expires?: string } & Output;

export function registerTokens(program: CliCommand): void {
  const token = program
    .command('token')
    .description('create, list and revoke API tokens')
    .examples('shootkeeper token create ci --role provisioner --tenant web');

  token
    .command('create')
    .description('issue a token, and print it this once')
    .argument('<name>', 'the actor that the history will show')
    .addOption(
      new Option('--role <role>', 'what it may do')
        .choices(['viewer', 'provisioner', 'operator', 'admin'])
        .makeOptionMandatory(),
    )
    .option('--tenant <tenant>', 'limit a viewer or provisioner to this tenant')
    .option('--expires <when>', 'a duration from now, such as 90d, or an RFC 3339 time', timeFrom('ahead'))
    .outputOption()
    .examples('CI_TOKEN=$(shootkeeper token create ci --role provisioner --tenant web)')
    .action(async (name: string, { output, expires, ...rest }: CreateOptions) => {
      const issued = await unwrap(connect().POST('/v1/admin/tokens', { body: { name, expiresAt: expires, ...rest } }));
      await show(issued, { output }, () => issued.token);
      tell(`This is the ${issued.role} token ${issued.name} (${issued.id}). It cannot be shown again.`);
    });

  token
    .command('list')
    .description('list tokens, without their secrets')
    .option('--all', 'also list those that were revoked')
    .outputOption()
    .examples('shootkeeper token list')
    .action(async ({ all, ...options }: Output & { all?: true }) => {
      const list = await wholeList(connect(), '/v1/admin/tokens', { query: { includeRevoked: all } });
      await showList(list, options, { ...COLUMNS, ...(all && REVOCATION) }, 'No tokens found.');
    });

  token
    .command('revoke')
    .description('revoke a token at once')
    .argument('<token>', 'its name or id, not the secret')
    .yesOption()
    .outputOption()
    .examples('shootkeeper token revoke ci')
    .action(revoke);

  token
    .command('whoami')
    .description('show who you are to the api')
    .outputOption()
    .examples('shootkeeper token whoami')
    .action(async (options: Output) => {
      const me = await unwrap(connect().GET('/v1/me'));
      const use = (kind: 'clusters' | 'nodes'): string | undefined =>
        me.usage && useOf(me.usage[kind], me.limits?.[kind]);
      const who = { Name: me.name, Role: me.role, Tenant: me.tenant ?? 'every tenant' };
      await show(me, options, () => fields({ ...who, Clusters: use('clusters'), Nodes: use('nodes') }));
    });
}

async function revoke(reference: string, options: Output & Consent): Promise<void> {
  const client = connect();
  const { items } = await wholeList(client, '/v1/admin/tokens', {});
  const fitting = items.filter(({ id, name }) => id === reference.toLowerCase() || name === reference);
  const [found] = fitting;
  // The argument is not repeated, since it may be the secret.
  if (!found) throw new Refusal('No token has this name or id. `shootkeeper token list` shows them.');
  if (fitting.length > 1) {
    throw new Refusal(`The name ${reference} is ambiguous. Give the id of one of these:\n${table(fitting, COLUMNS)}`);
  }
  await confirm(`Revoke the ${found.role} token ${found.name}? Whatever uses it is locked out at once.`, options);
  const revoked = await unwrap(client.DELETE('/v1/admin/tokens/{id}', { params: { path: { id: found.id } } }));
  await show(revoked, options, () => `Revoked ${revoked.name} (${revoked.id}).`);
}
