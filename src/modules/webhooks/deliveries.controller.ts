import { Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { AdminChanges, Answers, AnswersPage, IdParam, type Page } from '../../platform/http';
import { DeliveriesService } from './deliveries.service';
import { DeliveriesQuery, DeliveryDto } from './webhooks.dto';

@ApiTags('Webhooks')
@AdminChanges()
@Controller('api/v1')
export class DeliveriesController {
  constructor(private readonly deliveries: DeliveriesService) {}

  @Get('webhooks/:id/deliveries')
  @AnswersPage("List an endpoint's deliveries, newest first", DeliveryDto)
  ofWebhook(@IdParam() id: string, @Query() query: DeliveriesQuery): Promise<Page<DeliveryDto>> {
    return this.deliveries.list(query, id);
  }

  @Get('deliveries')
  @AnswersPage("List all endpoints' deliveries, newest first", DeliveryDto)
  list(@Query() query: DeliveriesQuery): Promise<Page<DeliveryDto>> {
    return this.deliveries.list(query);
  }

  @Get('deliveries/:id')
  @Answers(200, 'Get a delivery', DeliveryDto)
  get(@IdParam() id: string): Promise<DeliveryDto> {
    return this.deliveries.get(id);
  }

  @Post('deliveries/:id/retry')
  @Answers(202, 'Try a delivery again now', DeliveryDto)
  retry(@IdParam() id: string): Promise<DeliveryDto> {
    return this.deliveries.retry(id);
  }

  @Delete('deliveries/:id')
  @Answers(204, 'Dismiss a dead delivery')
  dismiss(@IdParam() id: string): Promise<void> {
    return this.deliveries.dismiss(id);
  }
}
