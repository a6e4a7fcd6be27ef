import { ClusterCommands } from '@app/commands';
import {
  BulkEscalation,
  BulkEscalationResult,
  Cluster,
  DeletionList,
  DeletionQuery,
  Diagnosis,
  Escalation,
  Overview,
  type Principal,
} from '@app/contract';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { Access, Caller, WholeFleet } from '../auth/index.js';
import { ClusterViews } from '../clusters/cluster-views.js';
import { AnswersJsonText, Endpoint, IdParam, type JsonText } from '../http/index.js';
import { BatchKey } from '../idempotency/batches.js';
import { DeletionsService } from './deletions.service.js';
import { DiagnosisService } from './diagnosis.service.js';
import { EscalationsService } from './escalations.service.js';

@Controller('v1/admin')
@Access('operator')
export class DeletionsController {
  constructor(
    private readonly views: ClusterViews,
    private readonly commands: ClusterCommands,
    private readonly deletions: DeletionsService,
    private readonly diagnoses: DiagnosisService,
    private readonly escalations: EscalationsService,
  ) {}

  @Get('overview')
  @WholeFleet()
  @Endpoint('getOverview', 'Count clusters, attention, deletions, leaks and jobs', { answer: Overview })
  overview(): Promise<Overview> {
    return this.deletions.overview();
  }

  @Get('deletions')
  @WholeFleet()
  @AnswersJsonText()
  @Endpoint('listDeletions', 'List the clusters that are being deleted', { answer: DeletionList })
  list(
    @Caller() caller: Principal,
    @Query({ schema: DeletionQuery }) query: DeletionQuery,
  ): Promise<JsonText<DeletionList>> {
    return this.deletions.list(caller, query);
  }

  @Get('clusters/:id/diagnosis')
  @WholeFleet()
  @Endpoint('getDiagnosis', 'Diagnose what blocks a cluster, and say what to do', { answer: Diagnosis })
  diagnose(@Caller() caller: Principal, @IdParam() id: string): Promise<Diagnosis> {
    return this.diagnoses.diagnose(caller, id);
  }

  @Post('clusters/:id/escalations')
  @Endpoint('escalate', 'Escalate a deletion', {
    status: 202,
    answer: Cluster,
    problems: { 409: '`force_not_allowed` (with the failed `check`), `invalid_state`, `not_restorable`, `too_late`' },
  })
  escalate(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: Escalation }) request: Escalation,
  ): Promise<Cluster> {
    return this.views.one(caller, this.commands.escalate(caller, id, request));
  }

  @Post('escalations')
  @Endpoint('escalateMany', 'Escalate many deletions', {
    answer: BulkEscalationResult,
    problems: { 409: '`count_mismatch`' },
  })
  escalateMany(
    @Caller() caller: Principal,
    @Body({ schema: BulkEscalation }) request: BulkEscalation,
    @BatchKey() key: BatchKey,
  ): Promise<BulkEscalationResult> {
    return this.escalations.many(caller, request, key);
  }
}
