import { Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, IdParam, Operation, type Page, RequireScope } from '../../../platform/http';
import { DeliveriesService } from '../deliveries.service';
import { DeliveriesQuery, DeliveryDto, RetriedDto, WebhooksHealthDto } from './webhooks.dto';

@ApiTags('Webhooks')
@Controller('api/v1')
export class DeliveriesController {
  constructor(private readonly deliveries: DeliveriesService) {}

  @Get('webhooks/:id/deliveries')
  @RequireScope('webhooks:read')
  @Operation("List an endpoint's deliveries, newest first", { pageOf: DeliveryDto })
  ofWebhook(@IdParam() id: string, @Query() query: DeliveriesQuery): Promise<Page<DeliveryDto>> {
    return this.deliveries.list(query, id);
  }

  @Get('webhook-health')
  @RequireScope('webhooks:read')
  @Operation('Say for each endpoint whether events reach it', { type: WebhooksHealthDto })
  async health(): Promise<WebhooksHealthDto> {
    return { items: await this.deliveries.health() };
  }

  @Get('deliveries')
  @RequireScope('webhooks:read')
  @Operation("List all endpoints' deliveries, newest first", { pageOf: DeliveryDto })
  list(@Query() query: DeliveriesQuery): Promise<Page<DeliveryDto>> {
    return this.deliveries.list(query);
  }

  @Get('deliveries/:id')
  @RequireScope('webhooks:read')
  @Operation('Get a delivery', { type: DeliveryDto })
  get(@IdParam() id: string): Promise<DeliveryDto> {
    return this.deliveries.get(id);
  }

  @Post('deliveries/:id/retry')
  @RequireScope('webhooks:write')
  @Operation("Try a delivery again now. It lifts its endpoint's pause", { status: 202, type: DeliveryDto })
  retry(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<DeliveryDto> {
    return this.deliveries.retry(caller, id);
  }

  @Post('webhooks/:id/retry-dead')
  @RequireScope('webhooks:write')
  @Operation("Give each of an endpoint's dead deliveries one more try. It lifts the endpoint's pause", {
    status: 202,
    type: RetriedDto,
  })
  async retryDead(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<RetriedDto> {
    return { retried: await this.deliveries.retryDead(caller, id) };
  }

  @Delete('deliveries/:id')
  @RequireScope('webhooks:write')
  @Operation('Dismiss a dead delivery', { status: 204 })
  dismiss(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<void> {
    return this.deliveries.dismiss(caller, id);
  }
}
