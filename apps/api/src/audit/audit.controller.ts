import { AuditList, AuditQuery } from '@app/contract';
import { Controller, Get, Query, Req, type StreamableFile } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { WholeFleet } from '../auth/index.js';
import { Endpoint } from '../http/index.js';
import { AuditService } from './audit.service.js';

@Controller('v1/admin/audit')
export class AuditController {
  constructor(private readonly audit: AuditService) {}

  @Get()
  @WholeFleet()
  @Endpoint('listAudit', 'List who changed what, oldest first', {
    answer: AuditList,
    description: 'With `Accept: text/csv`, the answer is one CSV file that holds every page.',
  })
  list(
    @Query({ schema: AuditQuery }) query: AuditQuery,
    @Req() request: FastifyRequest,
  ): Promise<AuditList | StreamableFile> {
    return /^text\/csv\b/i.test(request.headers.accept ?? '') ? this.audit.export(query) : this.audit.list(query);
  }
}
