import { Readable } from 'node:stream';
import type { AuditEntry, AuditList, AuditQuery } from '@app/contract';
import { AuditRepository } from '@app/store';
import { Injectable, StreamableFile } from '@nestjs/common';
import { paginate, Sequence } from '../http/index.js';
import { csvRecord } from './csv.js';

const COLUMNS = [
  'id',
  'at',
  'actor',
  'credentialId',
  'kind',
  'name',
  'action',
  'before',
  'after',
  'tenant',
  'clusterId',
] as const;

/** Small, since an export that is not being read holds its pages. */
const EXPORT_PAGE_BYTES = 64 * 1024;

@Injectable()
export class AuditService {
  constructor(private readonly audit: AuditRepository) {}

  list(query: AuditQuery, maxBytes?: number): Promise<AuditList> {
    return paginate(
      query,
      {
        position: Sequence,
        positionOf: (entry: AuditEntry) => entry.id,
        fetch: (after, take) => this.audit.list(query, after, take),
        view: (entry) => entry,
      },
      maxBytes,
    );
  }

  /** Every entry that matches, read page by page as the caller takes them. */
  async export(query: AuditQuery): Promise<StreamableFile> {
    // The first page is read before the answer starts, so that its failure is an ordinary problem.
    const records = Readable.from(this.records(query, await this.list(query, EXPORT_PAGE_BYTES)), { highWaterMark: 1 });
    const disposition = 'attachment; filename="shootkeeper-audit.csv"';
    return new StreamableFile(records, { type: 'text/csv; charset=utf-8', disposition });
  }

  private async *records(query: AuditQuery, page: AuditList): AsyncGenerator<string> {
    yield `${COLUMNS.join(',')}\r\n`;
    for (;;) {
      yield page.items.map((entry) => csvRecord(COLUMNS.map((column) => entry[column]))).join('');
      if (page.next === null) return;
      page = await this.list({ ...query, cursor: page.next }, EXPORT_PAGE_BYTES);
    }
  }
}
