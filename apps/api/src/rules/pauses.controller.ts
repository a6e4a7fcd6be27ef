import { PageQuery, Pause, PauseInput, PauseList, type Principal, StartedPause } from '@app/contract';
import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { Access, Caller, WholeFleet } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { PausesService } from './pauses.service.js';

@Controller('v1/admin/pauses')
@Access('operator')
export class PausesController {
  constructor(private readonly pauses: PausesService) {}

  @Post()
  @Endpoint('startPause', 'Start a pause, which stops the unsent steps of many clusters', {
    status: 201,
    answer: StartedPause,
  })
  start(@Caller() caller: Principal, @Body({ schema: PauseInput }) input: PauseInput): Promise<StartedPause> {
    return this.pauses.start(caller, input);
  }

  @Get()
  @WholeFleet()
  @Endpoint('listPauses', 'List the active pauses', { answer: PauseList })
  list(@Query({ schema: PageQuery }) query: PageQuery): Promise<PauseList> {
    return this.pauses.list(query);
  }

  @Delete(':id')
  @Endpoint('liftPause', 'Lift a pause', { answer: Pause, description: "Lifting a budget's pause resets its count." })
  lift(@Caller() caller: Principal, @IdParam() id: string): Promise<Pause> {
    return this.pauses.lift(caller, id);
  }
}
