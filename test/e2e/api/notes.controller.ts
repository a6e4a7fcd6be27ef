import { DryRunQuery } from '@app/contract';
import { Database } from '@app/store';
import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { currentLogContext } from '../../../libs/telemetry/src/context.js';
import { Access } from '../../../apps/api/src/auth/index.js';
import { Endpoint, Problem } from '../../../apps/api/src/http/index.js';

export const NOTES_TABLE = 'CREATE TABLE notes (id serial PRIMARY KEY, text text NOT NULL)';

const Note = z.strictObject({ text: z.string(), refuse: z.boolean().optional() });

/** An effect with no uniqueness of its own, so that a second run would show. */
@Controller('v1/notes')
export class NotesController {
  constructor(private readonly db: Database) {}

  @Post()
  @Access('provisioner')
  @Endpoint('addNote', 'Add a note', { status: 202 })
  async add(
    @Body({ schema: Note }) { text, refuse }: z.output<typeof Note>,
    @Query({ schema: DryRunQuery }) { dryRun }: DryRunQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ) {
    if (dryRun) return { dryRun };
    const [{ id }] = await this.db.transaction(
      () => this.db.client.$queryRaw<[{ id: number }]>`INSERT INTO notes (text) VALUES (${text}) RETURNING id`,
    );
    if (refuse) throw new Problem(409, 'refused', 'Refused after a write.');
    reply.header('location', `/v1/notes/${id}`);
    return { text, id, logContext: currentLogContext() };
  }

  @Post('bodyless')
  @Access('provisioner')
  @Endpoint('doNothing', 'Do nothing')
  bodyless() {}

  @Get('broken')
  @Access('viewer')
  broken() {
    throw new Error('a private detail');
  }

  @Get('undeclared')
  undeclared() {
    return 'reached';
  }
}
