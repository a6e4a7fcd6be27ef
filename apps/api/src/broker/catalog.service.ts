import { hash } from 'node:crypto';
import { DomainError, Entitlements } from '@app/commands';
import { type Catalog, type CatalogPlan, LIMITS, type Principal } from '@app/contract';
import type { Plan } from '@app/lifecycle';
import { BrokerRepository, InstallationRepository, PlanRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { inPageTurn } from '../http/index.js';
import { PlanOffersService } from '../rules/plan-offers.service.js';
import { accessUnder, catalogSchemas } from './schemas.js';

const SERVICE = 'kubernetes';
/** The specification's limit for one schema. Here it bounds a plan's three together. */
const MAX_SCHEMA_BYTES = 64_000;

/** The one service, and the plans that a caller may use. */
@Injectable()
export class CatalogService {
  constructor(
    private readonly broker: BrokerRepository,
    private readonly plans: PlanRepository,
    private readonly installation: InstallationRepository,
    private readonly entitlements: Entitlements,
    private readonly offers: PlanOffersService,
  ) {}

  async catalog(caller: Principal): Promise<Catalog> {
    const idOf = await this.ids();
    const plans: CatalogPlan[] = [];
    let room = LIMITS.pageBytes;
    await inPageTurn(async () => {
      for (const name of await this.planNames(caller)) {
        const plan = await this.plans.find(name);
        if (!plan) continue;
        const schemas = catalogSchemas(plan, await this.offers.schema(caller, name, {}));
        const bytes = Buffer.byteLength(JSON.stringify(schemas));
        const fits = bytes <= Math.min(room, MAX_SCHEMA_BYTES);
        if (fits) room -= bytes;
        const description = plan.description || `A Kubernetes cluster of the plan ${name}`;
        plans.push({
          id: idOf(name),
          name,
          description,
          bindable: accessUnder(plan).length > 0,
          schemas: fits ? schemas : undefined,
        });
      }
    });
    const service = { id: idOf(null), name: SERVICE, description: 'A Kubernetes cluster from Gardener', plans };
    const features = {
      bindable: true,
      instances_retrievable: true,
      bindings_retrievable: false,
      plan_updateable: false,
    };
    // A service must have a plan.
    return { services: plans.length > 0 ? [{ ...service, ...features }] : [] };
  }

  /** Gives the id of a plan, or of the service for null. Ids must never change, and must differ between installations. */
  async ids(): Promise<(plan: string | null) => string> {
    const installation = await this.installation.id();
    return (plan) =>
      hash('sha256', JSON.stringify([installation, SERVICE, plan])).replace(
        /^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
        '$1-$2-8$3-8$4-$5',
      );
  }

  /** A person with curl may give the name in place of the id, here and for a plan. */
  async requireService(id: string): Promise<void> {
    if (id !== SERVICE && id !== (await this.ids())(null))
      throw DomainError.invalidField('service_id', 'is not in the catalog');
  }

  async requirePlan(caller: Principal, id: string): Promise<Plan> {
    const idOf = await this.ids();
    const name = (await this.planNames(caller)).find((each) => each === id || idOf(each) === id);
    const plan = name === undefined ? null : await this.plans.find(name);
    if (!plan) throw DomainError.invalidField('plan_id', 'is not in the catalog');
    return plan;
  }

  private async planNames(caller: Principal): Promise<string[]> {
    return this.broker.planNames((await this.entitlements.viewOf(caller)).plans);
  }
}
