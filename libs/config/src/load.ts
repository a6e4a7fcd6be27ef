import { z } from 'zod';
import { checkOidcVariables, oidcVariables, toOidcSettings } from './oidc.js';
import { type Environment, readEnvironment } from './read.js';
import {
  bearerToken,
  fieldManager,
  flag,
  keyList,
  namespaceList,
  oneOf,
  rate,
  redisUrl,
  setting,
  text,
  url,
  webAddress,
  wholeNumber,
} from './rules.js';
import {
  type ApiSettings,
  finalizerStrategies,
  type GardenSettings,
  logLevels,
  type MigrateSettings,
  type ServiceSettings,
  type WorkerSettings,
} from './settings.js';

const migrateVariables = z.object({
  DATABASE_URL: setting(url('postgresql', 'postgres')),
  SHOOTKEEPER_LOG_LEVEL: setting(oneOf(logLevels).default('info')),
});

const gardenVariables = z.object({
  KUBECONFIG: setting(text),
  SHOOTKEEPER_NAMESPACES: setting(namespaceList.optional()),
  SHOOTKEEPER_GARDEN_QPS: setting(rate.default(50)),
});

const serviceVariables = migrateVariables.extend({
  REDIS_URL: setting(redisUrl),
  ...gardenVariables.shape,
  HOST: setting(text.regex(/^[\w.:%-]+$/, 'must be a host name or an IP address').default('127.0.0.1')),
  PORT: setting(wholeNumber(0, 65535).optional()),
  SHOOTKEEPER_ADMIN_TOKEN: setting(bearerToken.optional()),
  SHOOTKEEPER_TENANTS: setting(oneOf(['open', 'declared']).default('open')),
  SHOOTKEEPER_ENCRYPTION_KEYS: setting(keyList.default([])),
  SHOOTKEEPER_CONSOLE_URL: setting(webAddress.optional()),
  SHOOTKEEPER_FINALIZER: setting(oneOf(finalizerStrategies).default('merge-patch')),
  SHOOTKEEPER_FINALIZER_MANAGER: fieldManager.default('shootkeeper/finalizer'),
  SHOOTKEEPER_FINALIZER_FORCE: setting(flag.default(false)),
});

const apiVariables = serviceVariables
  .extend({
    SHOOTKEEPER_RATE_LIMIT: setting(rate.default(1000)),
    SHOOTKEEPER_CONCURRENCY_LIMIT: setting(wholeNumber(0, 1_000_000).default(2000)),
    ...oidcVariables.shape,
  })
  .superRefine(checkOidcVariables);

const workerVariables = serviceVariables.extend({
  SHOOTKEEPER_CONCURRENCY: setting(wholeNumber(1, 1000).default(20)),
  SHOOTKEEPER_HISTORY_DAYS: setting(wholeNumber(1, 36_500).optional()),
});

export function loadMigrateSettings(env: Environment = process.env): MigrateSettings {
  return toMigrateSettings(readEnvironment(migrateVariables, env));
}

export function loadGardenSettings(env: Environment = process.env): GardenSettings {
  return toGardenSettings(readEnvironment(gardenVariables, env));
}

export function loadApiSettings(env: Environment = process.env): ApiSettings {
  const variables = readEnvironment(apiVariables, env);
  const requestLimits = {
    perSecond: variables.SHOOTKEEPER_RATE_LIMIT,
    atOnce: variables.SHOOTKEEPER_CONCURRENCY_LIMIT,
  };
  return { ...toServiceSettings(variables, 3000), requestLimits, oidc: toOidcSettings(variables) };
}

export function loadWorkerSettings(env: Environment = process.env): WorkerSettings {
  const variables = readEnvironment(workerVariables, env);
  return {
    ...toServiceSettings(variables, 3001),
    concurrency: variables.SHOOTKEEPER_CONCURRENCY,
    historyDays: variables.SHOOTKEEPER_HISTORY_DAYS ?? null,
  };
}

function toMigrateSettings(variables: z.output<typeof migrateVariables>): MigrateSettings {
  return { databaseUrl: variables.DATABASE_URL, logLevel: variables.SHOOTKEEPER_LOG_LEVEL };
}

function toGardenSettings(variables: z.output<typeof gardenVariables>): GardenSettings {
  return {
    kubeconfig: variables.KUBECONFIG,
    namespaces: variables.SHOOTKEEPER_NAMESPACES ?? null,
    gardenQps: variables.SHOOTKEEPER_GARDEN_QPS,
  };
}

function toServiceSettings(variables: z.output<typeof serviceVariables>, defaultPort: number): ServiceSettings {
  return {
    ...toMigrateSettings(variables),
    redisUrl: variables.REDIS_URL,
    ...toGardenSettings(variables),
    tenants: variables.SHOOTKEEPER_TENANTS,
    host: variables.HOST,
    port: variables.PORT ?? defaultPort,
    adminToken: variables.SHOOTKEEPER_ADMIN_TOKEN ?? null,
    encryptionKeys: variables.SHOOTKEEPER_ENCRYPTION_KEYS,
    consoleUrl: variables.SHOOTKEEPER_CONSOLE_URL ?? null,
    finalizer: {
      strategy: variables.SHOOTKEEPER_FINALIZER,
      manager: variables.SHOOTKEEPER_FINALIZER_MANAGER,
      force: variables.SHOOTKEEPER_FINALIZER_FORCE,
    },
  };
}
