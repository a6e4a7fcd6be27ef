import { auditSubjectOf, ClusterCommands, References } from '@app/commands';
import { type Binding, type BindRequest, KubeconfigRequest, type Principal, type UnbindQuery } from '@app/contract';
import { isUnfinished } from '@app/lifecycle';
import { AuditRepository, BrokerRepository, Database } from '@app/store';
import { Injectable } from '@nestjs/common';
import { parseOrRefuse } from '../http/index.js';
import { CatalogService } from './catalog.service.js';
import { InstancesService } from './instances.service.js';
import { busy, conflict, gone } from './refusals.js';
import { accessUnder } from './schemas.js';

/** The share of a kubeconfig's life after which a platform should bind again. */
const RENEW_AFTER = 0.8;

@Injectable()
export class BindingsService {
  constructor(
    private readonly db: Database,
    private readonly commands: ClusterCommands,
    private readonly catalog: CatalogService,
    private readonly instances: InstancesService,
    private readonly references: References,
    private readonly broker: BrokerRepository,
    private readonly audit: AuditRepository,
  ) {}

  /** No kubeconfig is stored, so a repeat gets a fresh one. */
  async bind(
    caller: Principal,
    instanceId: string,
    id: string,
    request: BindRequest,
  ): Promise<{ binding: Binding; isNew: boolean }> {
    await this.catalog.requireService(request.service_id);
    const cluster = await this.instances.require(caller, instanceId);
    const [access] = accessUnder(await this.references.planOf(cluster));
    const wanted = parseOrRefuse(KubeconfigRequest, { access, ...request.parameters });
    if (isUnfinished(cluster.operation) && ['provision', 'deprovision'].includes(cluster.operation.type)) {
      throw busy();
    }

    const row = { clusterId: cluster.id, id, ...wanted };
    const refuseIfDifferent = async (): Promise<void> => {
      const stored = (await this.broker.binding(row)) ?? row;
      if (stored.access === row.access && stored.expirationSeconds === row.expirationSeconds) return;
      throw conflict('A binding with this id has other parameters.');
    };
    await refuseIfDifferent();
    const { kubeconfig, expiresAt } = await this.commands.kubeconfig(caller, cluster.id, wanted);
    const isNew = await this.broker.addBinding(row);
    if (!isNew) await refuseIfDifferent();
    const renewBefore = new Date(Date.now() + (Date.parse(expiresAt) - Date.now()) * RENEW_AFTER);
    return {
      binding: {
        credentials: { kubeconfig },
        metadata: { expires_at: expiresAt, renew_before: renewBefore.toISOString() },
      },
      isNew,
    };
  }

  /** Gardener cannot revoke a client certificate, so the kubeconfig works until it expires. */
  async unbind(caller: Principal, instanceId: string, id: string, query: UnbindQuery): Promise<void> {
    await this.catalog.requireService(query.service_id);
    const cluster = await this.instances.find(caller, instanceId);
    await this.db.transaction(async () => {
      if (!cluster || !(await this.broker.removeBinding({ clusterId: cluster.id, id })))
        throw gone(`There is no binding ${id}.`);
      const change = { action: 'unbind', before: { bindingId: id }, after: null };
      await this.audit.record(caller, { ...auditSubjectOf(cluster), ...change });
    });
  }
}
