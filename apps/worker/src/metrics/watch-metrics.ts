import { GARDEN_FAULTS } from '@app/telemetry';
import { Gauge, type Registry } from 'prom-client';
import type { Fleet } from '../garden/fleet.js';
import type { WatchedNamespace } from '../garden/watched-namespace.js';

export function registerWatchMetrics(registry: Registry, fleet: Fleet): void {
  const perNamespace = (name: string, help: string, read: (namespace: WatchedNamespace) => number): Gauge =>
    new Gauge({
      name,
      help,
      // In Kubernetes, Prometheus gives `namespace` to the pod's own.
      labelNames: ['garden_namespace'],
      registers: [registry],
      collect() {
        for (const namespace of fleet.namespaces) this.set({ garden_namespace: namespace.name }, read(namespace));
      },
    });

  perNamespace(
    'shootkeeper_watch_age_seconds',
    'Time since the last message on the watch. An idle garden sends one each minute.',
    ({ watch }) => (performance.now() - watch.lastHeardAt) / 1000,
  );
  perNamespace('shootkeeper_watch_connected', 'Whether the Shoots are listed and being watched.', ({ isWatched }) =>
    Number(isWatched),
  );

  new Gauge({
    name: 'shootkeeper_watch_fault',
    help: 'Whether the Shoots are not being watched, by cause.',
    labelNames: ['garden_namespace', 'cause'],
    registers: [registry],
    collect() {
      for (const { name, fault } of fleet.namespaces) {
        for (const cause of GARDEN_FAULTS) this.set({ garden_namespace: name, cause }, Number(fault?.kind === cause));
      }
    },
  });
}
