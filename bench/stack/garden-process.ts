// The dev garden in a process of its own, so that the simulation does not hold up the clients that measure.
import { startDevGarden, startKubeApiServer, type AuditEntry } from '../../apps/devstack/src/garden/index.js';
import type { GardenAddress, SeenRequest } from './garden.js';

const dataDir = String(process.argv[2]);
const { stop, ...apiServer } = await startKubeApiServer({ dataDir });
const garden = await startDevGarden({
  ...{ apiServer, dataDir, projects: ['dev', 'bare'] },
  ...{ stepMs: 0, progressWrites: 0, audit: { mode: 'counts' } },
});

const seen: SeenRequest[] = [];
function note({ verb, resource, subresource, name, code, contentType, body }: AuditEntry) {
  const metadata = (body as any)?.metadata;
  seen.push({
    ...{ verb, name, code, resource: subresource ?? resource, answeredAt: Date.now() },
    forces: Boolean(metadata?.annotations?.['confirmation.gardener.cloud/force-deletion']),
    setsFinalizers: verb === 'patch' && Boolean(metadata?.finalizers || contentType?.includes('apply')),
  });
}
garden.intercept(({ namespace }) => (namespace === 'garden-bare' ? undefined : { after: note }));

const address: GardenAddress = { apiServer, kubeconfigPath: garden.kubeconfigPath, user: garden.user.endpoint };
process.send?.(address);
process.on('message', () => process.send?.(seen.splice(0)));
process.on('disconnect', () => void stop().finally(() => process.exit()));
