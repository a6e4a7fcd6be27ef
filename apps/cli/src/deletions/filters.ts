import type { Schemas } from '@app/client';
import type { CliCommand } from '../terminal/command.js';
import { toSeconds } from '../terminal/parsers.js';

export type FilterOptions = Omit<Schemas['DeletionSelector'], 'stuck' | 'requestedAfter'> & {
  all?: boolean;
  since?: number;
};

export function withFilters(command: CliCommand): CliCommand {
  return command
    .option('-A, --all', 'every deletion under way, even if it is not stuck')
    .option('--attention <reason>', 'only this reason')
    .option('--error-code <code>', 'only deletions with this Gardener error code')
    .option('--credentials-binding <name>', 'only those with these credentials')
    .option('--tenant <tenant>', 'only this tenant')
    .option('--requested-by <actor>', 'only those that this token asked for')
    .option('--since <duration>', 'only deletions that were requested within this time', toSeconds);
}

export function selectorOf(options: FilterOptions): Schemas['DeletionSelector'] {
  const { all, since, attention, errorCode, credentialsBinding, tenant, requestedBy } = options;
  const requestedAfter = since === undefined ? undefined : new Date(Math.max(0, Date.now() - since * 1000)).toJSON();
  return {
    stuck: all ? undefined : true,
    attention,
    errorCode,
    credentialsBinding,
    tenant,
    requestedBy,
    requestedAfter,
  };
}
