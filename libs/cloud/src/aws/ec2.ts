import * as ec2 from '@aws-sdk/client-ec2';
import { collect, type Item } from './item.js';
import type { Session } from './session.js';

export interface Ec2Kind {
  type: string;
  list(session: Session, Filters: ec2.Filter[]): Promise<Item[]>;
  /** The filter that finds this kind inside a VPC, where it would keep the VPC from being deleted. */
  vpcFilter?: string;
}

/** AWS goes on listing these for up to an hour. */
const isGoing = (state = ''): boolean => /^(shutting-down|terminated|deleting|deleted)$/i.test(state);
/** AWS may filter a page after it has cut it, so the kinds that an account has by the thousand get large pages. */
const LARGE_PAGE = 500;
const paging = ({ ec2: client }: Session, pageSize = 100): ec2.EC2PaginationConfiguration => ({ client, pageSize });

export function listInterfaces(session: Session, Filters: ec2.Filter[]): Promise<ec2.NetworkInterface[]> {
  const pages = ec2.paginateDescribeNetworkInterfaces(paging(session, LARGE_PAGE), { Filters }, session.options);
  return collect(pages, (page) => page.NetworkInterfaces);
}

export function interfaceItem({ NetworkInterfaceId: id, TagSet: tags, Description }: ec2.NetworkInterface): Item {
  return { id, tags, name: Description };
}

export const EC2_KINDS: Ec2Kind[] = [
  {
    type: 'instance',
    vpcFilter: 'vpc-id',
    list: (session, Filters) =>
      collect(
        ec2.paginateDescribeInstances(paging(session, LARGE_PAGE), { Filters }, session.options),
        ({ Reservations = [] }) =>
          Reservations.flatMap(({ Instances = [] }) => Instances)
            .filter(({ State }) => !isGoing(State?.Name))
            .map((it) => ({
              id: it.InstanceId,
              tags: it.Tags,
              createdAt: it.LaunchTime,
              interfaceIds: it.NetworkInterfaces?.filter(
                ({ Attachment: to }) => to?.DeviceIndex === 0 || to?.DeleteOnTermination,
              ).map((each) => each.NetworkInterfaceId),
            })),
      ),
  },
  {
    type: 'volume',
    list: (session, Filters) =>
      collect(
        ec2.paginateDescribeVolumes(paging(session, LARGE_PAGE), { Filters }, session.options),
        ({ Volumes = [] }) =>
          Volumes.filter(({ State }) => !isGoing(State)).map((it) => ({
            id: it.VolumeId,
            tags: it.Tags,
            createdAt: it.CreateTime,
          })),
      ),
  },
  {
    type: 'snapshot',
    list: (session, Filters) =>
      collect(
        ec2.paginateDescribeSnapshots(paging(session, LARGE_PAGE), { Filters, OwnerIds: ['self'] }, session.options),
        (page) => page.Snapshots?.map((it) => ({ id: it.SnapshotId, tags: it.Tags, createdAt: it.StartTime })),
      ),
  },
  {
    type: 'network_interface',
    list: async (session, Filters) => (await listInterfaces(session, Filters)).map(interfaceItem),
  },
  {
    type: 'address',
    async list({ ec2: client, options }, Filters) {
      const { Addresses = [] } = await client.send(new ec2.DescribeAddressesCommand({ Filters }), options);
      return Addresses.map((it) => ({ id: it.AllocationId, tags: it.Tags, name: it.PublicIp }));
    },
  },
  {
    type: 'nat_gateway',
    vpcFilter: 'vpc-id',
    list: (session, Filter) =>
      collect(ec2.paginateDescribeNatGateways(paging(session), { Filter }, session.options), ({ NatGateways = [] }) =>
        NatGateways.filter(({ State }) => !isGoing(State)).map((it) => ({
          id: it.NatGatewayId,
          interfaceIds: it.NatGatewayAddresses?.map((each) => each.NetworkInterfaceId),
          tags: it.Tags,
          createdAt: it.CreateTime,
        })),
      ),
  },
  {
    type: 'internet_gateway',
    vpcFilter: 'attachment.vpc-id',
    list: (session, Filters) =>
      collect(ec2.paginateDescribeInternetGateways(paging(session), { Filters }, session.options), (page) =>
        page.InternetGateways?.map((it) => ({ id: it.InternetGatewayId, tags: it.Tags })),
      ),
  },
  {
    type: 'egress_only_internet_gateway',
    list: (session, Filters) =>
      collect(ec2.paginateDescribeEgressOnlyInternetGateways(paging(session), { Filters }, session.options), (page) =>
        page.EgressOnlyInternetGateways?.map((it) => ({ id: it.EgressOnlyInternetGatewayId, tags: it.Tags })),
      ),
  },
  {
    type: 'vpc_endpoint',
    vpcFilter: 'vpc-id',
    list: (session, Filters) =>
      collect(
        ec2.paginateDescribeVpcEndpoints(paging(session), { Filters }, session.options),
        ({ VpcEndpoints = [] }) =>
          VpcEndpoints.filter(({ State }) => !isGoing(State)).map((it) => ({
            id: it.VpcEndpointId,
            interfaceIds: it.NetworkInterfaceIds,
            tags: it.Tags,
            createdAt: it.CreationTimestamp,
          })),
      ),
  },
  {
    type: 'security_group',
    vpcFilter: 'vpc-id',
    list: (session, Filters) =>
      collect(
        ec2.paginateDescribeSecurityGroups(paging(session), { Filters }, session.options),
        ({ SecurityGroups = [] }) =>
          // A VPC's default group and its main route table cannot be deleted. They go with the VPC.
          SecurityGroups.filter(({ GroupName }) => GroupName !== 'default').map((it) => ({
            id: it.GroupId,
            tags: it.Tags,
            name: it.GroupName,
            vpcId: it.VpcId,
          })),
      ),
  },
  {
    type: 'route_table',
    vpcFilter: 'vpc-id',
    list: (session, Filters) =>
      collect(ec2.paginateDescribeRouteTables(paging(session), { Filters }, session.options), ({ RouteTables = [] }) =>
        RouteTables.filter(({ Associations }) => !Associations?.some(({ Main }) => Main)).map((it) => ({
          id: it.RouteTableId,
          tags: it.Tags,
        })),
      ),
  },
  {
    type: 'subnet',
    vpcFilter: 'vpc-id',
    list: (session, Filters) =>
      collect(ec2.paginateDescribeSubnets(paging(session), { Filters }, session.options), (page) =>
        page.Subnets?.map((it) => ({ id: it.SubnetId, tags: it.Tags, vpcId: it.VpcId })),
      ),
  },
  {
    type: 'vpc',
    list: (session, Filters) =>
      collect(ec2.paginateDescribeVpcs(paging(session), { Filters }, session.options), (page) =>
        page.Vpcs?.map((it) => ({ id: it.VpcId, tags: it.Tags, vpcId: it.VpcId })),
      ),
  },
  {
    type: 'dhcp_options',
    list: (session, Filters) =>
      collect(ec2.paginateDescribeDhcpOptions(paging(session), { Filters }, session.options), (page) =>
        page.DhcpOptions?.map((it) => ({ id: it.DhcpOptionsId, tags: it.Tags })),
      ),
  },
];
