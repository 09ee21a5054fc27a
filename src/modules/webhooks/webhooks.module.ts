import { Module } from '@nestjs/common';
import { OutboxModule } from '../events';
import { DeliveriesController } from './deliveries.controller';
import { DeliveriesRepository } from './deliveries.repository';
import { DeliveriesService } from './deliveries.service';
import { DeliveryQueueRepository } from './delivery-queue.repository';
import { DispatchJob } from './dispatch.job';
import { Dispatcher } from './dispatcher';
import { EventPruningJob } from './event-pruning.job';
import { OutboxGaugesJob } from './outbox-gauges.job';
import { WebhookClient } from './webhook-client';
import { WebhooksController } from './webhooks.controller';
import { WebhooksRepository } from './webhooks.repository';
import { WebhooksService } from './webhooks.service';

@Module({
  imports: [OutboxModule],
  controllers: [WebhooksController, DeliveriesController],
  providers: [
    WebhooksRepository,
    DeliveriesRepository,
    DeliveryQueueRepository,
    WebhookClient,
    Dispatcher,
    WebhooksService,
    DeliveriesService,
    DispatchJob,
    EventPruningJob,
    OutboxGaugesJob,
  ],
})
export class WebhooksModule {}
