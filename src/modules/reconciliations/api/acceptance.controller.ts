import { Body, Controller, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, ParseIdPipe, RequireScope } from '../../../platform/http';
import { AcceptanceService } from '../acceptance.service';
import { AcceptDto, ReconciliationDto } from './reconciliations.dto';

@ApiTags('Reconciliations')
@Controller('api/v1')
export class AcceptanceController {
  constructor(private readonly acceptance: AcceptanceService) {}

  @Post('reconciliations/:id/accept')
  @RequireScope('admin')
  @HttpCode(HttpStatus.OK)
  @ApiOperation({ summary: 'Book differences as adjustments' })
  @ApiOkResponse({ type: ReconciliationDto })
  accept(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
    @Body() body: AcceptDto,
  ): Promise<ReconciliationDto> {
    return this.acceptance.accept(caller, id, body);
  }
}
