import { Module } from '@nestjs/common';
import { ActionsController } from './actions.controller.js';
import { ClusterReader } from './cluster-reader.js';
import { ClusterViews } from './cluster-views.js';
import { ClustersController } from './clusters.controller.js';
import { ListingService } from './listing.service.js';
import { MoveController } from './move.controller.js';

@Module({
  controllers: [ClustersController, ActionsController, MoveController],
  providers: [ClusterReader, ClusterViews, ListingService],
  exports: [ClusterReader, ClusterViews],
})
export class ClustersModule {}
