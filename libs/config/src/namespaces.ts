import { SettingsError } from './read.js';
import type { GardenSettings } from './settings.js';

/** The project namespaces that this installation manages. The first is the default. */
export function managedNamespaces(settings: GardenSettings, kubeconfigNamespace: string | undefined): string[] {
  if (settings.namespaces) return settings.namespaces;
  if (kubeconfigNamespace) return [kubeconfigNamespace];
  const message = "is required, since the kubeconfig's context names no namespace";
  throw new SettingsError([{ name: 'SHOOTKEEPER_NAMESPACES', message }]);
}
