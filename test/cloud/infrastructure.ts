import { EC2 } from '@aws-sdk/client-ec2';
import { ElasticLoadBalancing } from '@aws-sdk/client-elastic-load-balancing';
import { ElasticLoadBalancingV2 } from '@aws-sdk/client-elastic-load-balancing-v2';
import { IAM } from '@aws-sdk/client-iam';
import { type Moto, REGION } from './moto.js';

const ZONE = `${REGION}a`;

/** Builds in moto what Gardener's AWS provider and a cluster's controllers build for one technical id. */
export function builderFor({ config }: Moto, technicalId: string) {
  const ec2 = new EC2(config);
  const tags = (Value = 'owned') => [{ Key: `kubernetes.io/cluster/${technicalId}`, Value }];
  const tagged = async (id: string | undefined, value?: string) => {
    await ec2.createTags({ Resources: [id!], Tags: tags(value) });
    return id!;
  };

  const volume = async (value?: string) =>
    tagged((await ec2.createVolume({ AvailabilityZone: ZONE, Size: 1 })).VolumeId, value);

  async function network() {
    const vpc = await tagged((await ec2.createVpc({ CidrBlock: '10.0.0.0/16' })).Vpc?.VpcId);
    const made = await ec2.createSubnet({ VpcId: vpc, CidrBlock: '10.0.1.0/24', AvailabilityZone: ZONE });
    return { vpc, subnet: await tagged(made.Subnet?.SubnetId, '1') };
  }

  async function instance(SubnetId: string, SecurityGroupIds?: string[]) {
    const { Instances } = await ec2.runInstances({
      ImageId: 'ami-12345678',
      MinCount: 1,
      MaxCount: 1,
      SubnetId,
      SecurityGroupIds,
    });
    return tagged(Instances?.[0]?.InstanceId, '1');
  }

  /** One of every type, as `type id`. */
  async function everything() {
    const [elb, elbV2, iam] = [new ElasticLoadBalancing(config), new ElasticLoadBalancingV2(config), new IAM(config)];
    const { vpc: VpcId, subnet: SubnetId } = await network();
    const dhcp = await ec2.createDhcpOptions({
      DhcpConfigurations: [{ Key: 'domain-name', Values: ['example.test'] }],
    });
    await ec2.associateDhcpOptions({ VpcId, DhcpOptionsId: dhcp.DhcpOptions?.DhcpOptionsId });
    const InternetGatewayId = await tagged((await ec2.createInternetGateway({})).InternetGateway?.InternetGatewayId);
    await ec2.attachInternetGateway({ InternetGatewayId, VpcId });
    const RouteTableId = await tagged((await ec2.createRouteTable({ VpcId })).RouteTable?.RouteTableId);
    const AllocationId = await tagged((await ec2.allocateAddress({ Domain: 'vpc' })).AllocationId);
    const group = async (GroupName: string) =>
      tagged((await ec2.createSecurityGroup({ VpcId, GroupName, Description: 'test' })).GroupId);
    const [nodes, balancers] = [await group(`${technicalId}-nodes`), await group('k8s-elb')];
    await ec2.authorizeSecurityGroupIngress({
      GroupId: nodes,
      IpPermissions: [{ IpProtocol: 'tcp', FromPort: 80, ToPort: 80, UserIdGroupPairs: [{ GroupId: balancers }] }],
    });
    const VolumeId = await volume();
    const Name = technicalId.replaceAll('--', '-');
    const Listeners = [{ Protocol: 'tcp', LoadBalancerPort: 80, InstancePort: 80 }];
    await elb.createLoadBalancer({
      LoadBalancerName: Name,
      Subnets: [SubnetId],
      SecurityGroups: [balancers],
      Listeners,
      Tags: tags(),
    });
    const balancer = await elbV2.createLoadBalancer({ Name, Type: 'network', Subnets: [SubnetId], Tags: tags() });
    const targets = await elbV2.createTargetGroup({ Name, Protocol: 'TCP', Port: 80, VpcId, Tags: tags() });
    const RoleName = `${technicalId}-nodes`;
    const Statement = [{ Effect: 'Allow', Action: 'ec2:DescribeInstances', Resource: '*' }];
    await iam.createRole({ RoleName, AssumeRolePolicyDocument: '{}' });
    await iam.putRolePolicy({
      RoleName,
      PolicyName: RoleName,
      PolicyDocument: JSON.stringify({ Version: '2012-10-17', Statement }),
    });
    await iam.createInstanceProfile({ InstanceProfileName: RoleName });
    await iam.addRoleToInstanceProfile({ InstanceProfileName: RoleName, RoleName });
    const egress = await ec2.createEgressOnlyInternetGateway({ VpcId });
    const endpoint = await ec2.createVpcEndpoint({
      VpcId,
      RouteTableIds: [RouteTableId],
      VpcEndpointType: 'Gateway',
      ServiceName: `com.amazonaws.${REGION}.s3`,
    });

    const ids = {
      vpc: VpcId,
      subnet: SubnetId,
      dhcp_options: await tagged(dhcp.DhcpOptions?.DhcpOptionsId),
      internet_gateway: InternetGatewayId,
      egress_only_internet_gateway: await tagged(egress.EgressOnlyInternetGateway?.EgressOnlyInternetGatewayId),
      route_table: RouteTableId,
      address: AllocationId,
      nat_gateway: await tagged((await ec2.createNatGateway({ SubnetId, AllocationId })).NatGateway?.NatGatewayId),
      vpc_endpoint: await tagged(endpoint.VpcEndpoint?.VpcEndpointId),
      security_group: nodes,
      instance: await instance(SubnetId, [nodes]),
      network_interface: await tagged(
        (await ec2.createNetworkInterface({ SubnetId })).NetworkInterface?.NetworkInterfaceId,
      ),
      volume: VolumeId,
      snapshot: await tagged((await ec2.createSnapshot({ VolumeId })).SnapshotId),
      classic_load_balancer: Name,
      load_balancer: balancer.LoadBalancers?.[0]?.LoadBalancerArn,
      target_group: targets.TargetGroups?.[0]?.TargetGroupArn,
      role: RoleName,
      instance_profile: RoleName,
      key_pair: (await ec2.createKeyPair({ KeyName: `${technicalId}-ssh-publickey`, KeyType: 'ed25519' })).KeyName,
    };
    return { ids, all: [...Object.entries(ids).map((entry) => entry.join(' ')), `security_group ${balancers}`].sort() };
  }

  const hasVolume = async (id: string) =>
    Boolean((await ec2.describeVolumes({})).Volumes?.some(({ VolumeId }) => VolumeId === id));
  return { ec2, tagged, volume, hasVolume, network, instance, everything };
}
