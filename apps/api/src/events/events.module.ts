import { Module } from '@nestjs/common';
import { EventFeed } from './event-feed.js';
import { EventsController } from './events.controller.js';
import { EventsService } from './events.service.js';
import { TokenWatch } from './token-watch.js';

@Module({ controllers: [EventsController], providers: [EventFeed, EventsService, TokenWatch] })
export class EventsModule {}
