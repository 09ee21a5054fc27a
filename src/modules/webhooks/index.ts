export { DeliveriesService } from './deliveries.service';
export { WebhooksModule } from './webhooks.module';
