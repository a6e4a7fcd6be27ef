import type { CloudResource, Teardown } from '../model/provider.js';
import { comment, quote } from '../model/shell.js';
import { clusterTagOf, OWNED_VALUES } from './marks.js';
import { type Step, STEPS } from './teardown-steps.js';

/** The AWS CLI reads a value such as `-x` or `file://x` as an instruction, even when the shell keeps it as text. */
const PLAIN_ID = /^(?!.*:\/\/)\w[\w:/.-]*$/;

const FUNCTIONS = String.raw`
stop() { echo "Stopped. $*" >&2; exit 2; }
fail() { echo "  FAILED: $*" >&2; echo failed >>"$FAILURES"; }
skip() { echo "  $1 is gone, or no longer has the cluster's tag."; return 1; }
is_gone() { grep -Eq '(\(|^ERROR.)[A-Za-z.]*(NotFound|NoSuchEntity|NotAttached)' "$ERROR"; }
among() { case " $2 " in *" $1 "*) ;; *) return 1 ;; esac; }
keep() { fail "$1 stays, because $2."; return 1; }
is_ours() { among "$1" "$OWNED" && ! among "$1" "$OTHERS"; }
owned() { among "$1" "$OWNED" || skip "$1" || return; is_ours "$1" || keep "$1" "another cluster has tagged it too"; }
owned_network() { owned "$1" || return; [ -z "$NEIGHBOURS" ] || keep "$1" "others use the network:$NEIGHBOURS"; }
owned_of_kind() { for id in $OWNED; do case $id in "$1"-*) echo "$id" ;; esac; done; }

# A later Shoot of the same name takes over leaked networks, ids and all. Only shootkeeper can tell that there is one.
check_for_successor() {
  status=$(curl --silent --show-error --location --max-time 30 --request POST --url "$CLEARANCE_URL" \
    --output "$ERROR" --write-out '%{http_code}') ||
    stop "shootkeeper cannot be asked whether a later Shoot uses these resources. Set SHOOTKEEPER_URL to its address."
  [ "$status" = 204 ] || stop "shootkeeper answered $status: $(cat "$ERROR")"
}

# Reads from AWS. A resource that is gone gives no output.
ask() { aws "$@" --region "$REGION" --output text 2>"$ERROR" || is_gone || fail "$(cat "$ERROR")"; }

# Changes something in AWS. It waits while AWS is still removing what used the resource.
change() {
  while :; do
    check_for_successor
    # Deleting an endpoint reports a failure in its output, and still exits with 0.
    aws "$@" --region "$REGION" --output text >"$ERROR" 2>&1 && ! grep -q '^UNSUCCESSFUL' "$ERROR" &&
      echo "  done: aws $*" && return
    is_gone && echo "  already gone: aws $*" && return
    if [ "$WAIT_SECONDS" -le 0 ] || ! grep -Eq 'DependencyViolation|InUse|AuthFailure' "$ERROR"; then
      fail "aws $*: $(cat "$ERROR")"
      return
    fi
    WAIT_SECONDS=$((WAIT_SECONDS - 10))
    sleep 10
  done
}

ERROR=$(mktemp) && FAILURES=$(mktemp) || exit 2
trap 'rm -f "$ERROR" "$FAILURES"' EXIT

account=$(aws sts get-caller-identity --region "$REGION" --query Account --output text) || stop "AWS cannot be reached."
[ "$account" = "$ACCOUNT" ] || stop "You are signed in to the account $account, but the resources are in $ACCOUNT."
check_for_successor

instances() {
  ask ec2 describe-instances --query 'Reservations[].Instances[].InstanceId' \
    --filters "$1" Name=instance-state-name,Values=pending,running,stopping,stopped
}
for instance in $(instances "Name=tag:$TAG,Values=$OWNED_VALUES"); do
  among "$instance" "$KNOWN_INSTANCES" ||
    stop "The instance $instance has the cluster's tag, but the report does not know it. Another cluster may be using these resources."
done
OWNED=$(echo $(ask ec2 describe-tags --filters "Name=key,Values=$TAG" --query "Tags | $OWNER_TAG.ResourceId"))
OTHERS=$(echo $(ask ec2 describe-tags --filters "Name=key,Values=$ANY_CLUSTER_TAG" --query "Tags[?Key!='$TAG'].ResourceId"))

# AWS lets a gateway or a firewall rule go while others depend on it, so the network stays whole for them.
NEIGHBOURS=
for id in $(
  for vpc in $(owned_of_kind vpc); do
    echo "$vpc"
    ask ec2 describe-subnets --filters "Name=vpc-id,Values=$vpc" --query 'Subnets[].SubnetId'
  done
  for subnet in $(owned_of_kind subnet); do
    echo "$subnet"
    instances "Name=subnet-id,Values=$subnet"
  done
); do
  is_ours "$id" || among "$id" "$NEIGHBOURS" || NEIGHBOURS="$NEIGHBOURS $id"
done
[ ! -s "$FAILURES" ] || stop "Nothing was changed, because AWS could not be read."`;

const ENDING = `
if [ -s "$FAILURES" ]; then
  echo "Some steps failed. Remove what is in their way, and run this script again." >&2
  exit 1
fi
echo "Every step is done. The leak report resolves itself at its next check, in about a minute."`;

const describe = ({ type, id, name }: CloudResource): string => `${type} ${id}${name ? ` (${name})` : ''}`;

export function teardownScript({ technicalId, region, accountId, resources, notes, clearance }: Teardown): string {
  const removed = resources.filter(({ ownership, id }) => ownership === 'owned' && PLAIN_ID.test(id));
  const kept = resources.filter((resource) => !removed.includes(resource));
  const steps = STEPS.filter((step) => removed.some(({ type }) => type === step.type));
  const instances = resources.filter(({ type }) => type === 'instance').map(({ id }) => id);
  const destructive = steps.flatMap(({ destroysData }, index) => (destroysData ? index + 1 : []));
  const isOwnedValue = OWNED_VALUES.map((value) => `Value=='${value}'`).join(' || ');

  const header = [
    `This script removes what the Shoot ${technicalId} left in the AWS account ${accountId}, region ${region}.`,
    'Read it before you run it. It needs the AWS CLI and curl, and it is safe to run twice.',
    destructive.length > 0 ? `These steps DESTROY DATA: ${destructive.join(', ')}.` : 'No step destroys data.',
    'To keep a resource, take its line out of the steps at the end.',
    ...notes,
    ...kept.map((resource) => `Not touched, ${resource.ownership}: ${describe(resource)}`),
  ];
  return [
    '#!/bin/sh',
    ...header.map(comment),
    'set -fu',
    "export AWS_PAGER=''",
    '',
    `ACCOUNT=${quote(accountId)}`,
    `REGION=${quote(region)}`,
    `TAG=${quote(clusterTagOf(technicalId))}`,
    `ANY_CLUSTER_TAG=${quote(clusterTagOf('*'))}`,
    `OWNED_VALUES=${OWNED_VALUES.join()}`,
    `OWNER_TAG="[?Key=='$TAG' && (${isOwnedValue})]"`,
    `KNOWN_INSTANCES=${quote(instances.join(' '))}`,
    `ORIGIN=${quote(clearance.origin)}`,
    'ORIGIN=${SHOOTKEEPER_URL:-$ORIGIN}',
    `CLEARANCE_URL=\${ORIGIN%/}${quote(clearance.path)}`,
    '# How long the script waits, in all, for AWS to let go of resources that are still in use.',
    'WAIT_SECONDS=${TEARDOWN_WAIT_SECONDS:-600}',
    FUNCTIONS,
    ...steps.flatMap((step, index) => stepLines(step, index + 1, removed)),
    ENDING,
    '',
  ].join('\n');
}

function stepLines({ type, title, destroysData, body }: Step, number: number, resources: CloudResource[]): string[] {
  return [
    '',
    `echo ${quote(`Step ${number}: ${title}.${destroysData ? ' THIS DESTROYS DATA.' : ''}`)}`,
    `step_${number}() {`,
    ...body.map((line) => `  ${line}`),
    '}',
    ...resources
      .filter((resource) => resource.type === type)
      .map(({ id, name }) => `step_${number} ${quote(id)}${name ? `  ${comment(name)}` : ''}`),
  ];
}
