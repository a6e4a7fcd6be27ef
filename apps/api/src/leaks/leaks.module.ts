import { Module } from '@nestjs/common';
import { ResourcesModule } from '../resources/resources.module.js';
import { CloudAccountsController } from './cloud-accounts.controller.js';
import { CloudAccountsService } from './cloud-accounts.service.js';
import { LeaksController } from './leaks.controller.js';
import { LeaksService } from './leaks.service.js';
import { TeardownService } from './teardown.service.js';

@Module({
  imports: [ResourcesModule],
  controllers: [LeaksController, CloudAccountsController],
  providers: [LeaksService, TeardownService, CloudAccountsService],
})
export class LeaksModule {}
