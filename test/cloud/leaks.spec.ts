import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { specWithWorkers } from '../../apps/devstack/src/garden/index.js';
import { withLoopbackAws } from '../../apps/devstack/src/programs/index.js';
import { clientEnv, outputOf, shootkeeper } from '../cli/shootkeeper.js';
import { hasty } from '../e2e/lifecycle/scene.js';
import { bodyOf, eventually, freePort, startSystem, type System } from '../support/index.js';
import { builderFor } from './infrastructure.js';
import { type Moto, startMoto } from './moto.js';

let moto: Moto;
let system: System;
const cli = (args: string, input?: string) => shootkeeper(args, { env: clientEnv(system), input });

beforeAll(async () => {
  moto = await startMoto();
  system = await startSystem({ workers: 1, env: { AWS_ENDPOINT_URL: moto.frontUrl } });
  const example = /```yaml\n([^`]+)```/.exec(readFileSync('docs/leaks.md', 'utf8'))![1]!;
  await outputOf(cli('apply -f -', example.replace('garden-dev', system.namespace).replace('aws-payments', 'aws')));
});
afterAll(async () => {
  try {
    await system?.stop();
  } finally {
    await moto?.stop();
  }
});

async function ready(name: string, more = {}) {
  const cluster = await system.createReadyCluster({ name, spec: awsSpec(), ...more });
  return { cluster, aws: builderFor(moto, cluster.shoot!.technicalId!) };
}
const awsSpec = () => {
  const spec: any = specWithWorkers();
  const [pool] = spec.provider.workers;
  return {
    ...spec,
    cloudProfile: { name: 'aws' },
    region: 'eu-west-1',
    credentialsBindingName: 'aws',
    provider: { type: 'aws', workers: [{ ...pool, machine: { type: 'm6i.large' } }] },
  };
};
const FORCED = { script: 'delete-error', policy: hasty({ force: { maxPerHour: 100 } }) };

async function remove(cluster: { id: string }) {
  await system.deleteCluster(cluster);
  await system.waitFor(cluster, 'deleted');
}
const leaksOf = ({ id }: { id: string }) => system.api.listAll(`/v1/admin/leaks?clusterId=${id}`);
const reasonsOf = async (cluster: { id: string }) => (await system.transitions(cluster)).map(({ reason }) => reason);
const isChecked = async ({ id }: { id: string }) =>
  (await system.database.query('SELECT FROM cloud_checks WHERE id = $1', [id])).length === 0;

/** The report after a check that began after this call. */
async function checked(cluster: { id: string }) {
  const { id } = await eventually(async () => (await leaksOf(cluster))[0]);
  const [{ now }] = (await system.database.query('SELECT now()')) as any;
  bodyOf(await system.api.post(`/v1/admin/leaks/${id}/check`), 202);
  return eventually(async () => (await leaksOf(cluster)).find(({ cloud }) => new Date(cloud.checkedAt) >= now));
}
const present = (leak: any, ownership = 'owned') =>
  leak.cloud.resources
    .filter((it: any) => it.ownership === ownership && !it.goneAt)
    .map((it: any) => `${it.type} ${it.id}`)
    .sort();
const teardown = ({ id }: { id: string }) => system.api.get(`/v1/admin/leaks/${id}/teardown`);

it.concurrent(
  'finds all that force left, and the script removes it while the neighbours survive',
  async () => {
    const [web, neighbour] = await Promise.all([ready('web', FORCED), ready('web-1', FORCED)]);
    const [built, neighbours] = [await web.aws.everything(), await neighbour.aws.everything()];
    const shared = await web.aws.volume('shared');
    const Value = "x'; touch hacked #\ntouch hacked\n$(touch hacked) `touch hacked` \\";
    await web.aws.ec2.createTags({ Resources: [built.ids.volume, shared], Tags: [{ Key: 'Name', Value }] });
    await Promise.all([remove(web.cluster), remove(neighbour.cluster)]);

    const leak = await checked(web.cluster);
    expect(leak).toMatchObject({
      cause: 'forced',
      namespace: system.namespace,
      successor: null,
      resolvedAt: null,
      cloud: { error: null },
    });
    expect([present(leak), present(leak, 'shared'), present(leak, 'foreign')]).toEqual([
      built.all,
      [`volume ${shared}`],
      [],
    ]);
    expect(await outputOf(cli('leaks show web'))).toContain(built.ids.vpc);

    const script = await outputOf(cli('leaks teardown web'));
    expect(script).toContain('# These steps DESTROY DATA: 4, 7, 8.');
    const first = await moto.run(script);
    expect(first).toMatchObject({ code: 0, output: expect.not.stringContaining('FAILED') });
    expect(readdirSync(first.cwd)).toEqual(['teardown.sh']);

    const after = await checked(web.cluster);
    expect([present(after), after.resolvedBy, after.cloud.nextCheckAt]).toEqual([[], 'shootkeeper', null]);
    // A check in the middle of the script can see interfaces whose owner has just gone, and lists those as foreign.
    const gone = after.cloud.resources.filter(({ goneAt, ownership }: any) => goneAt && ownership === 'owned');
    expect(gone).toHaveLength(built.all.length);
    expect(await moto.run(script)).toMatchObject({ code: 0, output: expect.not.stringContaining('FAILED') });
    expect(present(await checked(neighbour.cluster))).toEqual(neighbours.all);
    expect(await web.aws.hasVolume(shared)).toBe(true);
  },
  900_000,
);

it.concurrent('reports a graceful deletion only if it left something of its own', async () => {
  const [clean, retains] = await Promise.all([ready('clean'), ready('retains')]);
  await clean.aws.volume('shared');
  const volume = await retains.aws.volume();
  await Promise.all([remove(clean.cluster), remove(retains.cluster)]);

  const leak = await eventually(async () => (await leaksOf(retains.cluster))[0]);
  expect([leak.cause, present(leak), leak.resources]).toEqual(['left_behind', [`volume ${volume}`], []]);
  expect(await reasonsOf(retains.cluster)).toContain('leak_found');
  await eventually(() => isChecked(clean.cluster));
  expect(await leaksOf(clean.cluster)).toEqual([]);

  const script = bodyOf(await teardown(leak), 200);
  const elsewhere = await moto.run(script.replace('ACCOUNT=123456789012', 'ACCOUNT=210987654321'));
  expect(elsewhere).toMatchObject({
    code: 2,
    output: expect.stringContaining('signed in to the account 123456789012'),
  });
  await retains.aws.tagged(volume, 'shared');
  expect((await moto.run(script)).code).toBe(0);
  expect(await retains.aws.hasVolume(volume)).toBe(true);
  expect(await outputOf(cli('leaks check retains'))).toMatch(/Resolved: .* by shootkeeper/);
});

it.concurrent('never reads a throttled or refused check as clean', async () => {
  const [forced, graceful] = await Promise.all([ready('throttled', FORCED), ready('refused')]);
  const volume = await forced.aws.volume();
  await graceful.aws.volume();
  const allow = moto.fail(/DescribeVolumes.*--refused/, 403, 'UnauthorizedOperation');
  await Promise.all([remove(forced.cluster), remove(graceful.cluster)]);
  expect(present(await checked(forced.cluster))).toEqual([`volume ${volume}`]);

  const relent = moto.fail(/DescribeVolumes.*--throttled/, 503, 'RequestLimitExceeded');
  await forced.aws.ec2.deleteVolume({ VolumeId: volume });
  const partial = await checked(forced.cluster);
  expect(partial).toMatchObject({
    resolvedAt: null,
    cloud: { error: expect.stringMatching(/partial.*volume.*RequestLimitExceeded/) },
  });
  expect([present(partial), partial.cloud.nextCheckAt > partial.cloud.checkedAt]).toEqual([[`volume ${volume}`], true]);
  relent();
  expect((await checked(forced.cluster)).resolvedBy).toBe('shootkeeper');

  await eventually(async () => (await reasonsOf(graceful.cluster)).includes('cloud_check_failed'));
  expect((await system.api.get('/metrics')).body).toMatch(/^shootkeeper_failing_cloud_checks [1-9]/m);
  allow();
  const path = '/v1/admin/cloud-accounts/payments';
  bodyOf(await system.api.put(path, bodyOf(await system.api.get(path), 200)), 200);
  expect((await eventually(async () => (await leaksOf(graceful.cluster))[0])).cause).toBe('left_behind');
});

it.concurrent('names what blocks a deletion before force, and a retry then leaks nothing', async () => {
  const { cluster, aws } = await ready('blocked', {
    script: 'delete-error',
    policy: hasty({ force: { mode: 'manual' } }),
  });
  const { vpc, subnet } = await aws.network();
  const node = await aws.instance(subnet);
  const { NetworkInterface } = await aws.ec2.createNetworkInterface({ SubnetId: subnet, Description: 'a database' });
  const id = NetworkInterface!.NetworkInterfaceId!;
  await system.deleteCluster(cluster);
  await system.waitFor(cluster, ({ attention }) => attention?.reason === 'approval_needed');

  const diagnosis = await eventually(async () => {
    const { body } = await system.api.get(`/v1/admin/clusters/${cluster.id}/diagnosis`);
    return body.blockers.some(({ type }: any) => type === 'cloud_resource') && body;
  });
  expect(diagnosis.blockers.filter(({ type }: any) => type.startsWith('cloud'))).toEqual([
    {
      type: 'cloud_resource',
      resource: { type: 'network_interface', id },
      message: expect.stringContaining('(a database)'),
    },
  ]);
  expect(diagnosis.actions).toContainEqual({
    action: 'retry',
    detail: expect.stringMatching(`Remove ${id}.*Nothing leaks`),
  });

  await aws.ec2.deleteNetworkInterface({ NetworkInterfaceId: id });
  // This is what Gardener does once nothing is in the way.
  await aws.ec2.terminateInstances({ InstanceIds: [node] });
  await aws.ec2.deleteSubnet({ SubnetId: subnet });
  await aws.ec2.deleteVpc({ VpcId: vpc });
  await system.garden.admin.patchShoot('blocked', { metadata: { annotations: { 'dev-garden/script': 'healthy' } } });
  bodyOf(
    await system.api.post(`/v1/admin/clusters/${cluster.id}/escalations`, { action: 'retry', reason: 'removed' }),
    202,
  );
  await system.waitFor(cluster, 'deleted');
  await eventually(() => isChecked(cluster));
  expect(await leaksOf(cluster)).toEqual([]);
});

it.concurrent('keeps a saved script from harming a successor', async () => {
  const { cluster, aws } = await ready('again', FORCED);
  const { vpc, subnet } = await aws.network();
  await remove(cluster);
  const leak = await checked(cluster);
  const script = bodyOf(await teardown(leak), 200);
  const refusesWith = async (words: string, env = {}) =>
    expect(await moto.run(script, env)).toMatchObject({ code: 2, output: expect.stringContaining(words) });

  const { cluster: successor } = await ready('again');
  await refusesWith('has_successor');
  expect((await teardown(leak)).body).toMatchObject({ status: 409, code: 'has_successor' });
  // moto's clock counts whole seconds.
  await eventually(async () => Date.now() > Date.parse((await system.cluster(cluster)).closedAt!) + 1000);
  const node = await aws.instance(subnet);
  const shown = await checked(cluster);
  expect([shown.successor, present(shown)]).toEqual([successor.id, [`subnet ${subnet}`, `vpc ${vpc}`]]);

  bodyOf(await system.api.post(`/v1/admin/clusters/${successor.id}/release`, { reason: 'handed over' }), 202);
  await system.waitFor(successor, 'released');
  await refusesWith('is in the garden');
  await system.garden.admin.deleteShoot('again');
  await eventually(async () => (await teardown(leak)).status === 200);
  await refusesWith(`The instance ${node} has the cluster's tag`);
  await refusesWith('shootkeeper cannot be asked', { SHOOTKEEPER_URL: `http://127.0.0.1:${await freePort()}` });
  expect((await aws.ec2.describeSubnets({ SubnetIds: [subnet] })).Subnets).toHaveLength(1);
});

it.concurrent('keeps what a neighbour has come to use since the script was saved', async () => {
  const { cluster, aws } = await ready('host', FORCED);
  const guest = builderFor(moto, 'shoot--other--guest');
  const { vpc: VpcId, subnet } = await aws.network();
  const InternetGatewayId = await aws.tagged(
    (await aws.ec2.createInternetGateway({})).InternetGateway?.InternetGatewayId,
  );
  await aws.ec2.attachInternetGateway({ InternetGatewayId, VpcId });
  const [attached, claimed] = [await aws.volume(), await aws.volume(), await aws.volume()];
  await remove(cluster);
  const script = bodyOf(await teardown(await checked(cluster)), 200);

  const InstanceId = await guest.instance(subnet);
  await aws.ec2.attachVolume({ VolumeId: attached, InstanceId, Device: '/dev/sdf' });
  await guest.tagged(claimed, 'shared');
  const { Subnet } = await aws.ec2.createSubnet({ VpcId, CidrBlock: '10.0.2.0/24' });
  const { code, output } = await moto.run(script);

  expect([code, output]).toEqual([
    1,
    expect.stringContaining(`others use the network: ${Subnet?.SubnetId} ${InstanceId}`),
  ]);
  expect(present(await checked(cluster))).toEqual(
    [
      `internet_gateway ${InternetGatewayId}`,
      `subnet ${subnet}`,
      `volume ${attached}`,
      `volume ${claimed}`,
      `vpc ${VpcId}`,
    ].sort(),
  );
});

describe('afterwards', () => {
  it('has needed each right of the shipped policy, and no other', () => {
    const { Statement } = JSON.parse(readFileSync('deploy/aws-policy.json', 'utf8'));
    const shipped = [...Statement.flatMap(({ Action }: any) => Action), 'sts:AssumeRole', 'sts:GetCallerIdentity'];
    expect([...moto.actions].sort()).toEqual(shipped.sort());
  });

  it('lets doctor try the account', async () => {
    const doctor = () => shootkeeper('doctor', { env: withLoopbackAws(system.env, moto.frontUrl) });
    expect((await doctor()).stdout).toMatch(
      /^ok +cloud account payments: The account 123456789012 can be read in eu-west-1/m,
    );
    moto.fail(/Action=GetRole/, 403, 'AccessDenied');
    expect(await doctor()).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^FAILED +cloud account payments: .*role.*AccessDenied/m),
    });
  });

  it('gives a binding to one account only, and shows no cloud once the account is gone', async () => {
    const bindings = [{ namespace: system.namespace, name: 'aws' }];
    expect((await system.api.put('/v1/admin/cloud-accounts/twin', { provider: 'aws', bindings })).body.code).toBe(
      'binding_taken',
    );
    await outputOf(cli('remove cloud-account payments --yes'));
    const [leak] = await system.api.listAll('/v1/admin/leaks?resolved=false');
    expect([leak.cloud, leak.listing.commands[0]]).toEqual([null, expect.stringContaining(leak.technicalId)]);
    expect((await system.api.post(`/v1/admin/leaks/${leak.id}/check`)).body.code).toBe('no_cloud_account');
    const audit = await system.api.listAll('/v1/admin/audit?kind=cloudAccount');
    expect(audit.map(({ action }) => action)).toEqual(['create', 'delete']);
  });

  it('loads no SDK without an account', async () => {
    const preload = `import { registerHooks } from 'node:module';
      const urls = [];
      registerHooks({ load: (url, context, next) => (urls.push(url), next(url, context)) });
      process.on('exit', () => console.error(urls.filter((url) => /aws/.test(url)).join()));
      for (const app of ['api', 'worker']) await import('file://${resolve('dist/apps')}/' + app + '/src/main.js');`;
    const { stderr } = await shootkeeper('doctor', { env: withLoopbackAws(system.env, moto.frontUrl), preload });
    expect(stderr).toContain('libs/cloud/src/aws/provider.js');
    expect(stderr).not.toContain('@aws-sdk');
  });
});
