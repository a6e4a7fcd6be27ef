import { Module } from '@nestjs/common';
import { ActionsController } from './actions.controller.js';
import { ClusterAccess } from './cluster-access.js';
import { ClustersController } from './clusters.controller.js';
import { CreationService } from './creation.service.js';
import { KubeconfigService } from './kubeconfig.service.js';
import { ListingService } from './listing.service.js';
import { References } from './references.js';
import { UpdateService } from './update.service.js';

@Module({
  controllers: [ClustersController, ActionsController],
  providers: [ClusterAccess, CreationService, KubeconfigService, ListingService, References, UpdateService],
  exports: [ClusterAccess, References],
})
export class ClustersModule {}
