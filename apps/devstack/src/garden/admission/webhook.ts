import { isDeepStrictEqual } from 'node:util';
import { LOOPBACK } from '../../programs/index.js';
import { ROOT_USER } from '../api-server.js';
import type { Certificate } from '../kube/certificate.js';
import type { KubeClient } from '../kube/client.js';
import { jsonReply, Listener, readBody, send } from '../kube/http.js';
import { manifestPath, type Manifest } from '../kube/route.js';
import { WEBHOOK_NAME } from '../kube/scrub.js';
import { failureOf, ignoring } from '../kube/status.js';
import { until } from '../kube/until.js';
import type { DualApproval, Project } from '../project.js';
import { mayDo } from '../setup/access.js';
import type { ProfileSpec } from '../setup/cloud-profile.js';
import { API_VERSION, GARDENER_API, GROUP, shootPath, type Shoot } from '../shoot.js';
import { admitWrite } from './admit.js';
import { admitDelete } from './deletion-rules.js';

/** The proxy numbers its writes in this field of the user, to learn which stored Shoot each one met. */
export const WRITE_ID = 'write';

interface Review {
  uid: string;
  namespace: string;
  userInfo: { username: string; groups?: string[]; extra?: Record<string, string[]> };
  object: Shoot | null;
  oldObject: Shoot | null;
}

const CACHE_MS = 1_000;

/** Gardener's admission, which kube-apiserver calls for each write to a Shoot in these projects. */
export class AdmissionWebhook {
  /** The proxy adds a write's id here and takes it out again. */
  readonly observers = new Map<string, (stored: Shoot | null) => void>();
  private readonly listener: Listener;
  private readonly profiles = new Map<string, { spec: ProfileSpec; readAt: number }>();
  private wasCalled = false;

  constructor(
    private readonly root: KubeClient,
    private readonly certificate: Certificate,
    private readonly projects: [Project, ...Project[]],
  ) {
    this.listener = new Listener(certificate, LOOPBACK, 0, async (request, response) => {
      const review = JSON.parse(String(await readBody(request))) as { request: Review };
      const verdict = await this.judge(review.request).catch((error: unknown) => ({
        allowed: false,
        status: failureOf(error).body,
      }));
      const reply = { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview' };
      send(response, jsonReply(200, { ...reply, response: { uid: review.request.uid, ...verdict } }));
    });
  }

  async start(): Promise<void> {
    await this.listener.open();
    const configuration = this.configuration();
    await this.root.apply(manifestPath(configuration), configuration);
    const probe = { apiVersion: API_VERSION, kind: 'Shoot', metadata: { name: 'probe' }, spec: {} };
    await until('admission to be in force', async () => {
      await this.root
        .asSuperuser('probe')
        .request('POST', `${shootPath(this.projects[0].namespace)}?dryRun=All`, probe);
      return this.wasCalled;
    });
  }

  /** The registration stays, so that no write gets past admission while the garden is stopped. */
  async stop(): Promise<void> {
    await this.listener.close();
  }

  private async judge({ namespace, userInfo, object: shoot, oldObject: old }: Review): Promise<object> {
    this.wasCalled = true;
    this.observers.get(userInfo.extra?.[WRITE_ID]?.[0] ?? '')?.(old);
    const project = this.projects.find((each) => each.namespace === namespace) ?? this.projects[0];
    const user = userInfo.username;
    if (!shoot) {
      if (old) admitDelete(old, user, await this.withDualApproval(project));
      return { allowed: true };
    }
    // kube-apiserver is about to answer Conflict, which in Gardener comes before validation.
    if (old && shoot.metadata.resourceVersion !== old.metadata.resourceVersion) return { allowed: true };

    const parts = (): Record<string, object> => ({
      '/spec': shoot.spec,
      '/metadata/labels': shoot.metadata.labels ?? {},
      '/metadata/annotations': shoot.metadata.annotations ?? {},
    });
    const sent = structuredClone(parts());
    await admitWrite({
      shoot,
      old: old ?? undefined,
      user,
      project,
      may: async (permission) =>
        userInfo.groups?.includes('system:masters') || mayDo(this.root, user, { ...permission, namespace }),
      findProfile: (...key) => this.profile(...key),
    });
    const patch = Object.entries(parts())
      .filter(([path, value]) => !isDeepStrictEqual(value, sent[path]))
      .map(([path, value]) => ({ op: 'add', path, value }));
    if (patch.length === 0) return { allowed: true };
    return { allowed: true, patchType: 'JSONPatch', patch: Buffer.from(JSON.stringify(patch)).toString('base64') };
  }

  private async withDualApproval(project: Project): Promise<Project> {
    // From the API server's cache, which costs no read of etcd.
    const { spec } = await this.root.get<{ spec: { dualApprovalForDeletion?: DualApproval[] } }>(
      `${GARDENER_API}/projects/${project.name}?resourceVersion=0`,
    );
    return { ...project, dualApprovalForDeletion: spec.dualApprovalForDeletion };
  }

  private async profile(kind: string, name: string, namespace: string): Promise<ProfileSpec | undefined> {
    const isNamespaced = kind === 'NamespacedCloudProfile';
    const collection = isNamespaced ? `namespaces/${namespace}/namespacedcloudprofiles` : 'cloudprofiles';
    const path = `${GARDENER_API}/${collection}/${encodeURIComponent(name)}`;
    const cached = this.profiles.get(path);
    if (cached && performance.now() - cached.readAt < CACHE_MS) return cached.spec;
    const found = await this.root
      .get<{ spec: ProfileSpec; status?: { cloudProfileSpec?: ProfileSpec } }>(path)
      .catch(ignoring(404));
    const spec = isNamespaced ? found?.status?.cloudProfileSpec : found?.spec;
    if (spec) this.profiles.set(path, { spec, readAt: performance.now() });
    return spec;
  }

  private configuration(): Manifest {
    const namespaces = this.projects.map(({ namespace }) => namespace);
    const operations = ['CREATE', 'UPDATE', 'DELETE'];
    return {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'MutatingWebhookConfiguration',
      metadata: { name: `dev-garden-${this.projects[0].namespace}` },
      webhooks: [
        {
          name: WEBHOOK_NAME,
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          timeoutSeconds: 30,
          clientConfig: { url: `https://${LOOPBACK}:${this.listener.port}`, caBundle: btoa(this.certificate.cert) },
          rules: [{ apiGroups: [GROUP], apiVersions: ['v1beta1'], resources: ['shoots'], operations }],
          namespaceSelector: {
            matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'In', values: namespaces }],
          },
          matchConditions: [{ name: 'not-gardenlet', expression: `request.userInfo.username != '${ROOT_USER}'` }],
        },
      ],
    };
  }
}
