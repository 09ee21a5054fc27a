import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, Operation, RequireScope } from '../../../platform/http';
import { ChainDto } from '../../chains';
import { ResumeService } from '../resume.service';
import { ResumeDto } from './resume.dto';

@ApiTags('Chains')
@Controller('api/v1/chains')
export class ResumeController {
  constructor(private readonly service: ResumeService) {}

  @Post(':id/resume')
  @RequireScope('chains:write')
  @Operation('Lift a halt', { type: ChainDto })
  resume(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body() { fromBlock }: ResumeDto,
  ): Promise<ChainDto> {
    return this.service.resume(caller, id, fromBlock);
  }
}
