// The messages of the Open Service Broker API 2.17. Its specification says that unknown fields are ignored.
import { z } from 'zod';
import { line } from './common.js';

export const BrokerId = line(253);
const Parameters = z.record(z.string(), z.unknown());
const MaintenanceInfo = z.object({ version: z.string() }).nullish().describe('Refused, since the catalog has none.');
const AcceptsIncomplete = z.stringbool().default(false).describe('It must be true.');

export const AsyncQuery = z.object({ accepts_incomplete: AcceptsIncomplete });
export type AsyncQuery = z.output<typeof AsyncQuery>;

export const HintsQuery = z.object({ service_id: BrokerId.optional(), plan_id: BrokerId.optional() });
export type HintsQuery = z.output<typeof HintsQuery>;

export const LastOperationQuery = HintsQuery.extend({ operation: BrokerId.optional() });
export type LastOperationQuery = z.output<typeof LastOperationQuery>;

export const UnbindQuery = HintsQuery.required();
export type UnbindQuery = z.output<typeof UnbindQuery>;

export const DeprovisionQuery = UnbindQuery.extend(AsyncQuery.shape);
export type DeprovisionQuery = z.output<typeof DeprovisionQuery>;

export const BindRequest = z
  .object({ service_id: BrokerId, plan_id: BrokerId, parameters: Parameters.nullish() })
  .meta({ id: 'BrokerBindRequest' });
export type BindRequest = z.output<typeof BindRequest>;

export const ProvisionRequest = BindRequest.extend({ maintenance_info: MaintenanceInfo }).meta({
  id: 'BrokerProvisionRequest',
});
export type ProvisionRequest = z.output<typeof ProvisionRequest>;

export const UpdateInstanceRequest = ProvisionRequest.partial({ plan_id: true }).meta({ id: 'BrokerUpdateRequest' });
export type UpdateInstanceRequest = z.output<typeof UpdateInstanceRequest>;

const CatalogPlan = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  bindable: z.boolean(),
  schemas: Parameters.optional(),
});
export type CatalogPlan = z.output<typeof CatalogPlan>;

export const Catalog = z
  .object({
    services: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        description: z.string(),
        bindable: z.boolean(),
        instances_retrievable: z.boolean(),
        bindings_retrievable: z.boolean(),
        plan_updateable: z.boolean(),
        plans: z.array(CatalogPlan),
      }),
    ),
  })
  .meta({ id: 'BrokerCatalog' });
export type Catalog = z.output<typeof Catalog>;

export const InstanceAnswer = z
  .object({ operation: z.string().optional(), dashboard_url: z.string().optional() })
  .meta({ id: 'BrokerAnswer', description: 'With an `operation`, the work is still going on.' });
export type InstanceAnswer = z.output<typeof InstanceAnswer>;

export const Instance = z
  .object({
    service_id: z.string(),
    plan_id: z.string().optional(),
    dashboard_url: z.string().optional(),
    parameters: Parameters,
  })
  .meta({ id: 'BrokerInstance' });
export type Instance = z.output<typeof Instance>;

export const BrokerOperation = z
  .object({
    state: z.enum(['in progress', 'succeeded', 'failed']),
    description: z.string(),
    instance_usable: z.boolean().optional(),
  })
  .meta({ id: 'BrokerOperation' });
export type BrokerOperation = z.output<typeof BrokerOperation>;

export const Binding = z
  .object({
    credentials: z.object({ kubeconfig: z.string() }),
    metadata: z.object({ expires_at: z.string(), renew_before: z.string() }),
  })
  .meta({ id: 'BrokerBinding' });
export type Binding = z.output<typeof Binding>;
