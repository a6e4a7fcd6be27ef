import type { OidcSettings } from './oidc.js';

export const logLevels = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
export const finalizerStrategies = ['merge-patch', 'apply', 'off'] as const;

export interface FinalizerSettings {
  strategy: (typeof finalizerStrategies)[number];
  /** The field manager of a server-side apply. */
  manager: string;
  force: boolean;
}

/** For each tenant, in one api process. 0 means no limit. */
export interface RequestLimits {
  perSecond: number;
  atOnce: number;
}

// These are classes so that Nest can inject them: `{ provide: ApiSettings, useValue: loadApiSettings(env) }`.

export abstract class MigrateSettings {
  abstract readonly databaseUrl: string;
  abstract readonly logLevel: (typeof logLevels)[number];
}

/** What the api and the worker have in common. */
export abstract class ServiceSettings extends MigrateSettings {
  abstract readonly redisUrl: string;
  /** The path of the garden's kubeconfig. */
  abstract readonly kubeconfig: string;
  /** The first is the default. Null means the kubeconfig's namespace. */
  abstract readonly namespaces: string[] | null;
  /** `declared` refuses a tenant that has no resource. */
  abstract readonly tenants: 'open' | 'declared';
  abstract readonly host: string;
  abstract readonly port: number;
  /** 0 means no limit. */
  abstract readonly gardenQps: number;
  abstract readonly finalizer: FinalizerSettings;
  /** Null leaves stored tokens and OIDC as the only ways in. */
  abstract readonly adminToken: string | null;
  /** For webhooks' secrets. The first encrypts, and all decrypt. With none, secrets are stored as text. */
  abstract readonly encryptionKeys: string[];
  /** Where people reach the console, for links in messages. */
  abstract readonly consoleUrl: string | null;
}

export type GardenSettings = Pick<ServiceSettings, 'kubeconfig' | 'namespaces' | 'gardenQps'>;

export abstract class ApiSettings extends ServiceSettings {
  abstract readonly oidc: OidcSettings | null;
  abstract readonly requestLimits: RequestLimits;
}

export abstract class WorkerSettings extends ServiceSettings {
  /** Passes at once on each queue. */
  abstract readonly concurrency: number;
  /** Null keeps closed clusters for ever. */
  abstract readonly historyDays: number | null;
}
