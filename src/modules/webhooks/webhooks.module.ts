import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { EventsModule } from '../events';
import { FeedModule } from '../feed';
import { DeliveriesController } from './api/deliveries.controller';
import { WebhooksController } from './api/webhooks.controller';
import { DeliveriesService } from './deliveries.service';
import { DispatchJob } from './delivery/dispatch.job';
import { Dispatcher } from './delivery/dispatcher';
import { RoundRecorder } from './delivery/round-recorder';
import { WebhookClient } from './delivery/webhook-client';
import { EventPruningJob } from './event-pruning.job';
import { OutboxGaugesJob } from './outbox-gauges.job';
import { DeliveriesRepository } from './store/deliveries.repository';
import { DeliveryQueueRepository } from './store/delivery-queue.repository';
import { DeliveryEntity } from './store/delivery.entity';
import { WebhookEntity } from './store/webhook.entity';
import { WebhooksRepository } from './store/webhooks.repository';
import { WEBHOOK_METRICS } from './webhooks.metrics';
import { WebhooksService } from './webhooks.service';

@Module({
  imports: [TypeOrmModule.forFeature([WebhookEntity, DeliveryEntity]), AuditModule, EventsModule, FeedModule],
  controllers: [WebhooksController, DeliveriesController],
  providers: [
    WebhooksRepository,
    DeliveriesRepository,
    DeliveryQueueRepository,
    WebhookClient,
    Dispatcher,
    RoundRecorder,
    WebhooksService,
    DeliveriesService,
    DispatchJob,
    EventPruningJob,
    OutboxGaugesJob,
    ...WEBHOOK_METRICS,
  ],
})
export class WebhooksModule {}
