export interface Step {
  type: string;
  title: string;
  destroysData?: boolean;
  /** The lines of a shell function whose `$1` is the resource's id. It may call the script's own functions, such as `change`. */
  body: string[];
}

const isOwned = 'owned "$1" || return 0';
const isOwnedNetwork = 'owned_network "$1" || return 0';
const isOwnedBalancer = (api: string, flag: string): string =>
  `[ -n "$(ask ${api} describe-tags ${flag} "$1" --query "TagDescriptions[].Tags[] | $OWNER_TAG")" ] || skip "$1" || return 0`;

/** In dependency order: nothing here is still needed by a resource of an earlier step. */
export const STEPS: Step[] = [
  {
    type: 'classic_load_balancer',
    title: 'Delete the classic load balancers',
    body: [
      isOwnedBalancer('elb', '--load-balancer-names'),
      'change elb delete-load-balancer --load-balancer-name "$1"',
    ],
  },
  {
    type: 'load_balancer',
    title: 'Delete the application and network load balancers',
    body: [isOwnedBalancer('elbv2', '--resource-arns'), 'change elbv2 delete-load-balancer --load-balancer-arn "$1"'],
  },
  {
    type: 'target_group',
    title: 'Delete the target groups',
    body: [isOwnedBalancer('elbv2', '--resource-arns'), 'change elbv2 delete-target-group --target-group-arn "$1"'],
  },
  {
    type: 'instance',
    title: 'Terminate the instances, with the disks that are set to go with them',
    destroysData: true,
    body: [isOwned, 'change ec2 terminate-instances --instance-ids "$1"'],
  },
  {
    type: 'vpc_endpoint',
    title: 'Delete the endpoints',
    body: [isOwnedNetwork, 'change ec2 delete-vpc-endpoints --vpc-endpoint-ids "$1"'],
  },
  {
    type: 'nat_gateway',
    title: 'Delete the NAT gateways',
    body: [isOwnedNetwork, 'change ec2 delete-nat-gateway --nat-gateway-id "$1"'],
  },
  {
    type: 'volume',
    title: 'Delete the volumes, also those that Kubernetes was told to retain',
    destroysData: true,
    body: [
      isOwned,
      'for user in $(ask ec2 describe-volumes --volume-ids "$1" --query "Volumes[].Attachments[].InstanceId"); do',
      '  is_ours "$user" || keep "$1" "it is attached to $user, which is not the cluster\'s" || return 0',
      'done',
      'change ec2 delete-volume --volume-id "$1"',
    ],
  },
  {
    type: 'snapshot',
    title: 'Delete the snapshots',
    destroysData: true,
    body: [isOwned, 'change ec2 delete-snapshot --snapshot-id "$1"'],
  },
  {
    type: 'network_interface',
    title: 'Delete the network interfaces',
    body: [isOwned, 'change ec2 delete-network-interface --network-interface-id "$1"'],
  },
  {
    type: 'address',
    title: 'Release the public addresses, which you cannot get back',
    body: [isOwnedNetwork, 'change ec2 release-address --allocation-id "$1"'],
  },
  {
    type: 'security_group',
    title: 'Revoke the rules by which the security groups refer to each other',
    body: [
      isOwnedNetwork,
      'for direction in ingress egress; do',
      '  [ $direction = egress ] && only=IsEgress || only="!IsEgress"',
      '  rules=$(ask ec2 describe-security-group-rules --filters "Name=group-id,Values=$1" \\',
      '    --query "SecurityGroupRules[?ReferencedGroupInfo && $only].SecurityGroupRuleId")',
      '  [ -z "$rules" ] || change ec2 revoke-security-group-$direction --group-id "$1" --security-group-rule-ids $rules',
      'done',
    ],
  },
  {
    type: 'security_group',
    title: 'Delete the security groups',
    body: [isOwnedNetwork, 'change ec2 delete-security-group --group-id "$1"'],
  },
  { type: 'subnet', title: 'Delete the subnets', body: [isOwnedNetwork, 'change ec2 delete-subnet --subnet-id "$1"'] },
  {
    type: 'route_table',
    title: 'Delete the route tables',
    body: [isOwnedNetwork, 'change ec2 delete-route-table --route-table-id "$1"'],
  },
  {
    type: 'egress_only_internet_gateway',
    title: 'Delete the egress-only internet gateways',
    body: [isOwnedNetwork, 'change ec2 delete-egress-only-internet-gateway --egress-only-internet-gateway-id "$1"'],
  },
  {
    type: 'internet_gateway',
    title: 'Detach and delete the internet gateways',
    body: [
      isOwnedNetwork,
      'for vpc in $(ask ec2 describe-internet-gateways --internet-gateway-ids "$1" --query "InternetGateways[].Attachments[].VpcId"); do',
      '  owned "$vpc" && change ec2 detach-internet-gateway --internet-gateway-id "$1" --vpc-id "$vpc"',
      'done',
      'change ec2 delete-internet-gateway --internet-gateway-id "$1"',
    ],
  },
  { type: 'vpc', title: 'Delete the VPC', body: [isOwnedNetwork, 'change ec2 delete-vpc --vpc-id "$1"'] },
  {
    type: 'dhcp_options',
    title: 'Delete the DHCP options',
    body: [isOwnedNetwork, 'change ec2 delete-dhcp-options --dhcp-options-id "$1"'],
  },
  {
    type: 'instance_profile',
    title: 'Delete the instance profile',
    body: [
      'for role in $(ask iam get-instance-profile --instance-profile-name "$1" --query "InstanceProfile.Roles[].RoleName"); do',
      '  change iam remove-role-from-instance-profile --instance-profile-name "$1" --role-name="$role"',
      'done',
      'change iam delete-instance-profile --instance-profile-name "$1"',
    ],
  },
  {
    type: 'role',
    title: 'Delete the role',
    body: [
      'for policy in $(ask iam list-role-policies --role-name "$1" --query PolicyNames); do',
      '  change iam delete-role-policy --role-name "$1" --policy-name="$policy"',
      'done',
      'for policy in $(ask iam list-attached-role-policies --role-name "$1" --query "AttachedPolicies[].PolicyArn"); do',
      '  change iam detach-role-policy --role-name "$1" --policy-arn "$policy"',
      'done',
      'change iam delete-role --role-name "$1"',
    ],
  },
  { type: 'key_pair', title: 'Delete the key pair', body: ['change ec2 delete-key-pair --key-name "$1"'] },
];
