import { noWork } from './model/cluster.js';
import { graceAnnotations } from './deletion/grace.js';
import { mergePatch } from './model/json.js';
import { driftOf } from './spec/drift.js';
import { formatPath } from './spec/paths.js';
import { profileFaults } from './spec/profile.js';

describe('what a forced minor upgrade takes out of a spec', () => {
  const credentialsRef = { apiVersion: 'v1', kind: 'Secret', name: 'dns' };
  const spec = {
    purpose: 'production',
    addons: { nginxIngress: { enabled: true } },
    dns: { providers: [{ type: 'aws-route53', secretName: 'dns', credentialsRef }] },
    kubernetes: {
      version: '1.34.3',
      kubeAPIServer: { featureGates: { Old: true, Kept: true }, admissionPlugins: [{ name: 'Old' }, { name: 'Kept' }] },
      kubeScheduler: { kubeMaxPDVols: '10' },
    },
  };
  const drift = (version: string, change) => {
    const live = mergePatch(mergePatch(spec, { kubernetes: { version } }), change);
    const cluster: any = { spec, labels: {}, annotations: {}, work: noWork() };
    return driftOf(cluster, { metadata: {}, spec: live } as any).map(({ path }) => formatPath(path));
  };

  it.each([
    ['spec.addons.nginxIngress.enabled', { addons: null }],
    ['spec.dns.providers', { dns: { providers: [{ type: 'aws-route53', credentialsRef }] } }],
    [
      'spec.kubernetes.kubeAPIServer.featureGates.Old',
      { kubernetes: { kubeAPIServer: { featureGates: { Old: null } } } },
    ],
    [
      'spec.kubernetes.kubeAPIServer.admissionPlugins[Old]',
      { kubernetes: { kubeAPIServer: { admissionPlugins: [{ name: 'Kept' }] } } },
    ],
    ['spec.kubernetes.kubeScheduler.kubeMaxPDVols', { kubernetes: { kubeScheduler: { kubeMaxPDVols: null } } }],
  ])('is no drift after one, and drift without one: %s', (path, change) => {
    expect(drift('1.35.1', change)).toEqual([]);
    expect(drift('1.34.9', change)).toEqual([path]);
  });

  it.each([
    ['spec.purpose', { purpose: null }],
    ['spec.dns.providers', { dns: { providers: [{ type: 'other', credentialsRef }] } }],
    [
      'spec.kubernetes.kubeAPIServer.featureGates.Kept',
      { kubernetes: { kubeAPIServer: { featureGates: { Kept: false } } } },
    ],
  ])('does not excuse a change of %s', (path, change) => {
    expect(drift('1.35.1', change)).toEqual([path]);
  });
});

describe('a spec that Gardener would refuse late, or with 500', () => {
  const versions = [
    { version: '1.36.0', classification: 'preview' },
    { version: '1.35.1' },
    { version: '1.34.1', classification: 'deprecated' },
  ];
  const base = { cloudProfile: { name: 'local' } };
  const faults = (change, live?) =>
    profileFaults({ ...base, ...change }, { kubernetes: { versions } }, '2030-01-01T00:00:00.000Z', live).map(
      ({ path }) => path,
    );

  it.each([
    ['1.35', []],
    ['1.36.0', []],
    ['1.34.1', []],
    ['1.36', ['spec.kubernetes.version']],
    ['1.34', ['spec.kubernetes.version']],
  ])('resolves a short version to a supported one only: %s', (version, expected) => {
    expect(faults({ kubernetes: { version } })).toEqual(expected);
  });

  it('names its profile once at creation, though a stored Shoot may do so twice', () => {
    expect(faults({ cloudProfileName: 'local' })).toEqual(['spec.cloudProfileName']);
    expect(faults({ cloudProfileName: 'local' }, base)).toEqual([]);
  });

  it('names a kind of profile that exists', () => {
    expect(faults({ cloudProfile: { name: 'local', kind: 'Cloudprofile' } })).toEqual(['spec.cloudProfile.kind']);
  });
});

it('does not make Gardener chase recreated objects for more than an hour', () => {
  expect(graceAnnotations({ metadata: {} } as any, 86_400)).toMatchObject({
    'shoot.gardener.cloud/cleanup-kubernetes-resources-finalize-grace-period-seconds': '3600',
    'shoot.gardener.cloud/cleanup-extended-apis-finalize-grace-period-seconds': '21600',
  });
});
