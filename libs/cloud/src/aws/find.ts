import type { NetworkInterface } from '@aws-sdk/client-ec2';
import { GetCallerIdentityCommand } from '@aws-sdk/client-sts';
import type { CloudAccount, CloudResource, Findings, Ownership, ShootLocation } from '../model/provider.js';
import { EC2_KINDS, interfaceItem, listInterfaces } from './ec2.js';
import type { Item } from './item.js';
import { BALANCER_KINDS } from './load-balancers.js';
import { clusterTagOf, ownershipByTags } from './marks.js';
import { NAMED_KINDS } from './named.js';
import { openSession, type Session } from './session.js';

const MAX_TEXT_LENGTH = 300;

export async function find(account: CloudAccount, shoot: ShootLocation, signal: AbortSignal): Promise<Findings> {
  let session: Session | undefined;
  try {
    session = await openSession(account, shoot.region, signal);
    const { Account } = await session.sts.send(new GetCallerIdentityCommand(), session.options);
    return { accountId: Account ?? null, ...(await new Search(session, shoot.technicalId).run()) };
  } catch (error) {
    return { accountId: null, resources: [], error: `shootkeeper could not sign in to AWS. ${describe(error)}` };
  } finally {
    session?.close();
  }
}

function describe(error: unknown): string {
  const { name, message, code = name } = error as NodeJS.ErrnoException;
  return `${code}: ${message}`.slice(0, MAX_TEXT_LENGTH);
}

interface Found extends Item {
  type: string;
  /** Null if it does not carry the cluster's mark. */
  ownership: Ownership | null;
}

/** One look at an account. A kind that cannot be read is named in the error, and the other kinds are kept. */
class Search {
  private readonly failures: { type: string; cause: string }[] = [];

  constructor(
    private readonly session: Session,
    private readonly technicalId: string,
  ) {}

  async run(): Promise<Omit<Findings, 'accountId'>> {
    const { session, technicalId } = this;
    const byTag = [{ Name: 'tag-key', Values: [clusterTagOf(technicalId)] }];
    const lists = await Promise.all([
      ...EC2_KINDS.map((kind) => this.read(kind.type, kind.list(session, byTag))),
      ...Object.entries(BALANCER_KINDS).map(([type, list]) => this.read(type, list(session))),
      ...Object.entries(NAMED_KINDS).map(([type, get]) => this.read(type, get(session, technicalId), 'owned')),
    ]);
    const found = lists.flat();
    // Without the whole list of what is the cluster's, a part of the cluster could be called foreign.
    const foreign = this.failures.length === 0 ? await this.findForeign(found) : [];
    return { resources: [...found, ...foreign].flatMap(toResource), error: this.error() };
  }

  private async findForeign(found: Found[]): Promise<Found[]> {
    const owned = found.filter(({ ownership }) => ownership === 'owned');
    const network = owned.filter(({ type }) => ['vpc', 'subnet', 'security_group'].includes(type));
    if (network.length === 0) return [];

    const vpcIds = network.filter(({ type }) => type === 'vpc').flatMap(({ id }) => id ?? []);
    // The cluster's subnets and groups can also be in a VPC of the customer's, where most things are not in the way.
    const usedVpcs = [{ Name: 'vpc-id', Values: [...new Set(network.flatMap(({ vpcId }) => vpcId ?? []))] }];
    const inTheWay = listInterfaces(this.session, usedVpcs).then((interfaces) =>
      interfaces.filter((it) => isIn(network, it) && !goesWithItsOwner(owned, it)).map(interfaceItem),
    );
    const lists = await Promise.all([
      this.read('network_interface', inTheWay),
      ...EC2_KINDS.flatMap((kind) =>
        kind.vpcFilter && vpcIds.length > 0
          ? this.read(kind.type, kind.list(this.session, [{ Name: kind.vpcFilter, Values: vpcIds }]))
          : [],
      ),
    ]);
    const balancers = found.filter(({ type, vpcId = '' }) => type in BALANCER_KINDS && vpcIds.includes(vpcId));
    return [...lists.flat(), ...balancers]
      .filter(({ ownership }) => ownership === null)
      .map((each) => ({ ...each, ownership: 'foreign' }));
  }

  private async read(type: string, items: Promise<Item[]>, unmarked: Ownership | null = null): Promise<Found[]> {
    try {
      return (await items).map((item) => ({
        ...item,
        type,
        ownership: ownershipByTags(item.tags ?? [], this.technicalId) ?? unmarked,
      }));
    } catch (error) {
      this.failures.push({ type, cause: describe(error) });
      return [];
    }
  }

  private error(): string | null {
    const failures = this.failures.toSorted((a, b) => a.type.localeCompare(b.type));
    const [first] = failures;
    if (!first) return null;
    const types = [...new Set(failures.map(({ type }) => type))].join(', ');
    return `The check is partial, because these types could not be read: ${types}. The first failed with ${first.cause}`;
  }
}

function isIn(network: Found[], { VpcId, SubnetId, Groups = [] }: NetworkInterface): boolean {
  return network.some(({ id }) => id === VpcId || id === SubnetId || Groups.some(({ GroupId }) => GroupId === id));
}

/** A load balancer does not list its interfaces, but AWS names the load balancer in the description of each. */
function goesWithItsOwner(owned: Found[], { NetworkInterfaceId, Description }: NetworkInterface): boolean {
  return owned.some(({ type, id = '', interfaceIds = [] }) =>
    type.endsWith('load_balancer')
      ? Description === `ELB ${id.split(':loadbalancer/').at(-1)}`
      : interfaceIds.includes(NetworkInterfaceId),
  );
}

function toResource({ type, id, ownership, tags, name, createdAt }: Found): CloudResource[] {
  if (!id || !ownership) return [];
  const label = tags?.find(({ Key }) => Key === 'Name')?.Value || name;
  return [
    {
      type,
      id,
      ownership,
      name: label?.slice(0, MAX_TEXT_LENGTH) || null,
      createdAt: createdAt?.toISOString() ?? null,
    },
  ];
}
