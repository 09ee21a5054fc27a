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
import { Cipher } from './secrets/cipher';
import { KeyRotation } from './secrets/key-rotation';
import { DeliveriesRepository } from './store/deliveries.repository';
import { DeliveryQueueRepository } from './store/delivery-queue.repository';
import { DeliveryEntity } from './store/delivery.entity';
import { WebhookChoreEntity } from './store/webhook-chore.entity';
import { WebhookChoresRepository } from './store/webhook-chores.repository';
import { WebhookEntity } from './store/webhook.entity';
import { WebhookHealthRepository } from './store/webhook-health.repository';
import { WebhooksRepository } from './store/webhooks.repository';
import { WebhookChoresJob } from './webhook-chores.job';
import { WEBHOOK_METRICS } from './webhooks.metrics';
import { WebhooksService } from './webhooks.service';

@Module({
  imports: [
    TypeOrmModule.forFeature([WebhookEntity, WebhookChoreEntity, DeliveryEntity]),
    AuditModule,
    EventsModule,
    FeedModule,
  ],
  controllers: [WebhooksController, DeliveriesController],
  providers: [
    Cipher,
    KeyRotation,
    WebhooksRepository,
    WebhookChoresRepository,
    WebhookHealthRepository,
    DeliveriesRepository,
    DeliveryQueueRepository,
    WebhookClient,
    Dispatcher,
    RoundRecorder,
    WebhooksService,
    DeliveriesService,
    DispatchJob,
    WebhookChoresJob,
    EventPruningJob,
    OutboxGaugesJob,
    ...WEBHOOK_METRICS,
  ],
  exports: [DeliveriesService],
})
export class WebhooksModule {}
