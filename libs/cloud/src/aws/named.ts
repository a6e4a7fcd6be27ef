import { DescribeKeyPairsCommand } from '@aws-sdk/client-ec2';
import { GetInstanceProfileCommand, GetRoleCommand, NoSuchEntityException } from '@aws-sdk/client-iam';
import type { Item } from './item.js';
import { keyPairNameOf, nodesNameOf } from './marks.js';
import type { Session } from './session.js';

function noneIfMissing(error: unknown): Item[] {
  if (error instanceof NoSuchEntityException) return [];
  throw error;
}

/** Gardener finds these by their exact names, and so do we. */
export const NAMED_KINDS: Record<string, (session: Session, technicalId: string) => Promise<Item[]>> = {
  role: ({ iam, options }, technicalId) =>
    iam
      .send(new GetRoleCommand({ RoleName: nodesNameOf(technicalId) }), options)
      .then(({ Role: it }) => [{ id: it?.RoleName, tags: it?.Tags, createdAt: it?.CreateDate }], noneIfMissing),

  instance_profile: ({ iam, options }, technicalId) =>
    iam
      .send(new GetInstanceProfileCommand({ InstanceProfileName: nodesNameOf(technicalId) }), options)
      .then(
        ({ InstanceProfile: it }) => [{ id: it?.InstanceProfileName, tags: it?.Tags, createdAt: it?.CreateDate }],
        noneIfMissing,
      ),

  async key_pair({ ec2, options }, technicalId) {
    const name = keyPairNameOf(technicalId);
    const Filters = [{ Name: 'key-name', Values: [name] }];
    const { KeyPairs = [] } = await ec2.send(new DescribeKeyPairsCommand({ Filters }), options);
    return KeyPairs.filter(({ KeyName }) => KeyName === name).map((it) => ({
      id: name,
      tags: it.Tags,
      createdAt: it.CreateTime,
    }));
  },
};
