import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, IdParam, Operation, RequireScope } from '../../../platform/http';
import { AcceptanceService } from '../acceptance.service';
import { AcceptDto, ReconciliationDto } from './reconciliations.dto';

@ApiTags('Reconciliations')
@Controller('api/v1')
export class AcceptanceController {
  constructor(private readonly acceptance: AcceptanceService) {}

  @Post('reconciliations/:id/accept')
  @RequireScope('admin')
  @Operation('Book differences as adjustments', { type: ReconciliationDto })
  accept(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() body: AcceptDto,
  ): Promise<ReconciliationDto> {
    return this.acceptance.accept(caller, id, body);
  }
}
