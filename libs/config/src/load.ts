import { z } from 'zod';
import { type Environment, readEnvironment } from './read.js';
import {
  bearerToken,
  fieldManager,
  flag,
  namespaceList,
  oneOf,
  rate,
  redisUrl,
  setting,
  text,
  url,
  wholeNumber,
} from './rules.js';
import {
  type ApiSettings,
  finalizerStrategies,
  type GardenSettings,
  logLevels,
  type MigrateSettings,
  type OidcSettings,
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
  SHOOTKEEPER_FINALIZER: setting(oneOf(finalizerStrategies).default('merge-patch')),
  SHOOTKEEPER_FINALIZER_MANAGER: fieldManager.default('shootkeeper/finalizer'),
  SHOOTKEEPER_FINALIZER_FORCE: setting(flag.default(false)),
});

const apiVariables = serviceVariables
  .extend({
    SHOOTKEEPER_RATE_LIMIT: setting(rate.default(1000)),
    SHOOTKEEPER_CONCURRENCY_LIMIT: setting(wholeNumber(0, 1_000_000).default(2000)),
    SHOOTKEEPER_OIDC_ISSUER: setting(url('https', 'http').optional()),
    SHOOTKEEPER_OIDC_AUDIENCE: setting(text.optional()),
    SHOOTKEEPER_OIDC_ROLE_CLAIM: setting(text.optional()),
    SHOOTKEEPER_OIDC_TENANT_CLAIM: setting(text.optional()),
  })
  .superRefine((variables, context) => {
    const given = Object.entries(variables).find(([name, value]) => name.includes('_OIDC_') && value !== undefined);
    for (const name of ['SHOOTKEEPER_OIDC_ISSUER', 'SHOOTKEEPER_OIDC_AUDIENCE'] as const) {
      if (given && !variables[name]) {
        context.addIssue({ code: 'custom', path: [name], message: `is required when ${given[0]} is set` });
      }
    }
  });

const workerVariables = serviceVariables.extend({
  SHOOTKEEPER_CONCURRENCY: setting(wholeNumber(1, 1000).default(20)),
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
  return { ...toServiceSettings(variables, 3001), concurrency: variables.SHOOTKEEPER_CONCURRENCY };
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
    finalizer: {
      strategy: variables.SHOOTKEEPER_FINALIZER,
      manager: variables.SHOOTKEEPER_FINALIZER_MANAGER,
      force: variables.SHOOTKEEPER_FINALIZER_FORCE,
    },
  };
}

function toOidcSettings(variables: z.output<typeof apiVariables>): OidcSettings | null {
  const { SHOOTKEEPER_OIDC_ISSUER: issuer, SHOOTKEEPER_OIDC_AUDIENCE: audience } = variables;
  if (!issuer || !audience) return null;
  return {
    issuer,
    audience,
    roleClaim: variables.SHOOTKEEPER_OIDC_ROLE_CLAIM ?? 'role',
    tenantClaim: variables.SHOOTKEEPER_OIDC_TENANT_CLAIM ?? 'tenant',
  };
}
