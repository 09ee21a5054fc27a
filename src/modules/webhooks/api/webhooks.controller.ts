import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import {
  CurrentCaller,
  IdParam,
  Operation,
  type Page,
  PageQuery,
  RequireScope,
} from '../../../platform/http';
import { WebhooksService } from '../webhooks.service';
import { DELIVERY_CALLBACK } from './delivery-callback';
import {
  CreateWebhookDto,
  ReplayDto,
  ReplayStartedDto,
  TestResultDto,
  UpdateWebhookDto,
  WebhookDto,
  WebhookWithSecretDto,
} from './webhooks.dto';

@ApiTags('Webhooks')
@Controller('api/v1/webhooks')
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Post()
  @RequireScope('webhooks:write')
  @Operation('Add an endpoint, which gets events from now on', {
    status: 201,
    type: WebhookWithSecretDto,
    callbacks: DELIVERY_CALLBACK,
  })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateWebhookDto): Promise<WebhookWithSecretDto> {
    return this.webhooks.create(caller, body);
  }

  @Get()
  @RequireScope('webhooks:read')
  @Operation('List endpoints', { pageOf: WebhookDto })
  list(@CurrentCaller() caller: Caller, @Query() query: PageQuery): Promise<Page<WebhookDto>> {
    return this.webhooks.list(caller, query);
  }

  @Get(':id')
  @RequireScope('webhooks:read')
  @Operation('Get an endpoint', { type: WebhookDto })
  get(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<WebhookDto> {
    return this.webhooks.get(caller, id);
  }

  @Patch(':id')
  @RequireScope('webhooks:write')
  @Operation('Change, disable or enable an endpoint', { type: WebhookDto })
  update(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() body: UpdateWebhookDto,
  ): Promise<WebhookDto> {
    return this.webhooks.update(caller, id, body);
  }

  @Delete(':id')
  @RequireScope('webhooks:write')
  @Operation('Remove an endpoint and its deliveries', { status: 204 })
  remove(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<void> {
    return this.webhooks.remove(caller, id);
  }

  @Post(':id/rotate-secret')
  @RequireScope('webhooks:write')
  @Operation('Make a new secret. Both sign for a day', { type: WebhookWithSecretDto })
  rotateSecret(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<WebhookWithSecretDto> {
    return this.webhooks.rotateSecret(caller, id);
  }

  @Post(':id/test')
  @RequireScope('webhooks:write')
  @Operation('Send a webhook.test event now', { type: TestResultDto })
  test(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<TestResultDto> {
    return this.webhooks.test(caller, id);
  }

  @Post(':id/replay')
  @RequireScope('webhooks:write')
  @Operation('Send all events since a time again', { status: 202, type: ReplayStartedDto })
  replay(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() { since }: ReplayDto,
  ): Promise<ReplayStartedDto> {
    return this.webhooks.replay(caller, id, since);
  }
}
