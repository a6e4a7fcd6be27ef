export { loadApiSettings, loadGardenSettings, loadMigrateSettings, loadWorkerSettings } from './load.js';
export { type Environment, SettingsError } from './read.js';
export * from './settings.js';
export { managedNamespaces } from './namespaces.js';
export { urlsByHost } from './rules.js';
export type { OidcSettings } from './oidc.js';
