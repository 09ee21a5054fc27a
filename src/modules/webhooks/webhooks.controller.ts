import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { AdminChanges, Answers, AnswersPage, IdParam, type Page, PageQuery } from '../../platform/http';
import {
  CreateWebhookDto,
  ReplayDto,
  ReplayStartedDto,
  TestResultDto,
  UpdateWebhookDto,
  WebhookDto,
  WebhookWithSecretDto,
} from './webhooks.dto';
import { WebhooksService } from './webhooks.service';

@ApiTags('Webhooks')
@AdminChanges()
@Controller('api/v1/webhooks')
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Post()
  @Answers(201, 'Add an endpoint, which gets events from now on', WebhookWithSecretDto)
  create(@Body() body: CreateWebhookDto): Promise<WebhookWithSecretDto> {
    return this.webhooks.create(body);
  }

  @Get()
  @AnswersPage('List endpoints', WebhookDto)
  list(@Query() query: PageQuery): Promise<Page<WebhookDto>> {
    return this.webhooks.list(query);
  }

  @Get(':id')
  @Answers(200, 'Get an endpoint', WebhookDto)
  get(@IdParam() id: string): Promise<WebhookDto> {
    return this.webhooks.get(id);
  }

  @Patch(':id')
  @Answers(200, 'Change, disable or enable an endpoint', WebhookDto)
  update(@IdParam() id: string, @Body() body: UpdateWebhookDto): Promise<WebhookDto> {
    return this.webhooks.update(id, body);
  }

  @Delete(':id')
  @Answers(204, 'Remove an endpoint and its deliveries')
  remove(@IdParam() id: string): Promise<void> {
    return this.webhooks.remove(id);
  }

  @Post(':id/rotate-secret')
  @Answers(200, 'Make a new secret. Both sign for a day', WebhookWithSecretDto)
  rotateSecret(@IdParam() id: string): Promise<WebhookWithSecretDto> {
    return this.webhooks.rotateSecret(id);
  }

  @Post(':id/test')
  @Answers(200, 'Send a webhook.test event now', TestResultDto)
  test(@IdParam() id: string): Promise<TestResultDto> {
    return this.webhooks.test(id);
  }

  @Post(':id/replay')
  @Answers(202, 'Send all events since a time again', ReplayStartedDto)
  replay(@IdParam() id: string, @Body() { since }: ReplayDto): Promise<ReplayStartedDto> {
    return this.webhooks.replay(id, since);
  }
}
