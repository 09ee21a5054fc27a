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
import { ApiPaginatedResponse, type Page, PageQuery, ParseIdPipe } from '../../../platform/http';
import { CurrentCaller, WritesRequire } from '../../auth';
import { WebhooksService } from '../webhooks.service';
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
@WritesRequire('ADMIN')
@Controller('api/v1/webhooks')
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Post()
  @ApiOperation({ summary: 'Add an endpoint, which gets events from now on' })
  @ApiCreatedResponse({ type: WebhookWithSecretDto })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateWebhookDto): Promise<WebhookWithSecretDto> {
    return this.webhooks.create(caller, body);
  }

  @Get()
  @ApiOperation({ summary: 'List endpoints' })
  @ApiPaginatedResponse(WebhookDto)
  list(@Query() query: PageQuery): Promise<Page<WebhookDto>> {
    return this.webhooks.list(query);
  }

  @Get(':id')
  @ApiOperation({ summary: 'Get an endpoint' })
  @ApiOkResponse({ type: WebhookDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<WebhookDto> {
    return this.webhooks.get(id);
  }

  @Patch(':id')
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
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiOperation({ summary: 'Remove an endpoint and its deliveries' })
  @ApiNoContentResponse()
  remove(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<void> {
    return this.webhooks.remove(caller, id);
  }

  @Post(':id/rotate-secret')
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
  @HttpCode(HttpStatus.OK)
  @ApiOperation({ summary: 'Send a webhook.test event now' })
  @ApiOkResponse({ type: TestResultDto })
  test(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<TestResultDto> {
    return this.webhooks.test(caller, id);
  }

  @Post(':id/replay')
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
