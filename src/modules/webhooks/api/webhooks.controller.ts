import {
  Body,
  Controller,
  Delete,
  Get,
  HttpCode,
  HttpStatus,
  Param,
  Patch,
  Post,
  Query,
} from '@nestjs/common';
import {
  ApiAcceptedResponse,
  ApiCreatedResponse,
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
  PageQuery,
  ParseIdPipe,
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
  @ApiOperation({ summary: 'Add an endpoint, which gets events from now on', callbacks: DELIVERY_CALLBACK })
  @ApiCreatedResponse({ type: WebhookWithSecretDto })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateWebhookDto): Promise<WebhookWithSecretDto> {
    return this.webhooks.create(caller, body);
  }

  @Get()
  @RequireScope('webhooks:read')
  @ApiOperation({ summary: 'List endpoints' })
  @ApiPaginatedResponse(WebhookDto)
  list(@CurrentCaller() caller: Caller, @Query() query: PageQuery): Promise<Page<WebhookDto>> {
    return this.webhooks.list(caller, query);
  }

  @Get(':id')
  @RequireScope('webhooks:read')
  @ApiOperation({ summary: 'Get an endpoint' })
  @ApiOkResponse({ type: WebhookDto })
  get(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<WebhookDto> {
    return this.webhooks.get(caller, id);
  }

  @Patch(':id')
  @RequireScope('webhooks:write')
  @ApiOperation({ summary: 'Change, disable or enable an endpoint' })
  @ApiOkResponse({ type: WebhookDto })
  update(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
    @Body() body: UpdateWebhookDto,
  ): Promise<WebhookDto> {
    return this.webhooks.update(caller, id, body);
  }

  @Delete(':id')
  @RequireScope('webhooks:write')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiOperation({ summary: 'Remove an endpoint and its deliveries' })
  @ApiNoContentResponse()
  remove(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<void> {
    return this.webhooks.remove(caller, id);
  }

  @Post(':id/rotate-secret')
  @RequireScope('webhooks:write')
  @HttpCode(HttpStatus.OK)
  @ApiOperation({ summary: 'Make a new secret. Both sign for a day' })
  @ApiOkResponse({ type: WebhookWithSecretDto })
  rotateSecret(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
  ): Promise<WebhookWithSecretDto> {
    return this.webhooks.rotateSecret(caller, id);
  }

  @Post(':id/test')
  @RequireScope('webhooks:write')
  @HttpCode(HttpStatus.OK)
  @ApiOperation({ summary: 'Send a webhook.test event now' })
  @ApiOkResponse({ type: TestResultDto })
  test(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<TestResultDto> {
    return this.webhooks.test(caller, id);
  }

  @Post(':id/replay')
  @RequireScope('webhooks:write')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiOperation({ summary: 'Send all events since a time again' })
  @ApiAcceptedResponse({ type: ReplayStartedDto })
  replay(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
    @Body() { since }: ReplayDto,
  ): Promise<ReplayStartedDto> {
    return this.webhooks.replay(caller, id, since);
  }
}
