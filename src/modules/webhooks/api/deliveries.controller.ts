import { Controller, Delete, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import {
  ApiAcceptedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import {
  ApiPaginatedResponse,
  CurrentCaller,
  type Page,
  ParseIdPipe,
  RequireScope,
} from '../../../platform/http';
import { DeliveriesService } from '../deliveries.service';
import { DeliveriesQuery, DeliveryDto, RetriedDto, WebhooksHealthDto } from './webhooks.dto';

@ApiTags('Webhooks')
@Controller('api/v1')
export class DeliveriesController {
  constructor(private readonly deliveries: DeliveriesService) {}

  @Get('webhooks/:id/deliveries')
  @RequireScope('webhooks:read')
  @ApiOperation({ summary: "List an endpoint's deliveries, newest first" })
  @ApiPaginatedResponse(DeliveryDto)
  ofWebhook(
    @Param('id', ParseIdPipe) id: string,
    @Query() query: DeliveriesQuery,
  ): Promise<Page<DeliveryDto>> {
    return this.deliveries.list(query, id);
  }

  @Get('webhook-health')
  @RequireScope('webhooks:read')
  @ApiOperation({ summary: 'Say for each endpoint whether events reach it' })
  @ApiOkResponse({ type: WebhooksHealthDto })
  async health(): Promise<WebhooksHealthDto> {
    return { items: await this.deliveries.health() };
  }

  @Get('deliveries')
  @RequireScope('webhooks:read')
  @ApiOperation({ summary: "List all endpoints' deliveries, newest first" })
  @ApiPaginatedResponse(DeliveryDto)
  list(@Query() query: DeliveriesQuery): Promise<Page<DeliveryDto>> {
    return this.deliveries.list(query);
  }

  @Get('deliveries/:id')
  @RequireScope('webhooks:read')
  @ApiOperation({ summary: 'Get a delivery' })
  @ApiOkResponse({ type: DeliveryDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<DeliveryDto> {
    return this.deliveries.get(id);
  }

  @Post('deliveries/:id/retry')
  @RequireScope('webhooks:write')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiOperation({ summary: "Try a delivery again now. It lifts its endpoint's pause" })
  @ApiAcceptedResponse({ type: DeliveryDto })
  retry(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<DeliveryDto> {
    return this.deliveries.retry(caller, id);
  }

  @Post('webhooks/:id/retry-dead')
  @RequireScope('webhooks:write')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiOperation({
    summary: "Give each of an endpoint's dead deliveries one more try. It lifts the endpoint's pause",
  })
  @ApiAcceptedResponse({ type: RetriedDto })
  async retryDead(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
  ): Promise<RetriedDto> {
    return { retried: await this.deliveries.retryDead(caller, id) };
  }

  @Delete('deliveries/:id')
  @RequireScope('webhooks:write')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiOperation({ summary: 'Dismiss a dead delivery' })
  @ApiNoContentResponse()
  dismiss(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<void> {
    return this.deliveries.dismiss(caller, id);
  }
}
