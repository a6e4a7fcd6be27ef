import type { CloudProvider } from '../model/provider.js';
import { quote } from '../model/shell.js';
import { clusterTagOf, keyPairNameOf, nodesNameOf, OWNED_VALUES } from './marks.js';
import { teardownScript } from './teardown-script.js';

export const aws: CloudProvider = {
  listingCommands: ({ technicalId: id, region }) => [
    `aws resourcegroupstaggingapi get-resources --region ${quote(region)} --tag-filters Key=${clusterTagOf(id)},Values=${OWNED_VALUES.join()}`,
    `aws iam get-role --role-name ${nodesNameOf(id)}`,
    `aws iam get-instance-profile --instance-profile-name ${nodesNameOf(id)}`,
    `aws ec2 describe-key-pairs --region ${quote(region)} --key-names ${keyPairNameOf(id)}`,
  ],
  // The SDK is large, so it is loaded by the first check and never by an installation without an account.
  find: async (...args) => (await import('./find.js')).find(...args),
  teardownScript,
};
