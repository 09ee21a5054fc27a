import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { ChainDto } from '../chains';
import { AdminChanges, Answers, IntegerField } from '../../platform/http';
import { ResumeService } from './resume.service';

class ResumeDto {
  @IntegerField({ example: 20_999_000, description: 'The first block to read again: at or below the fork.' })
  fromBlock!: number;
}

@ApiTags('Chains')
@AdminChanges()
@Controller('api/v1/chains')
export class ResumeController {
  constructor(private readonly service: ResumeService) {}

  @Post(':id/resume')
  @Answers(200, 'Lift a halt', ChainDto)
  resume(@Param('id') id: string, @Body() { fromBlock }: ResumeDto): Promise<ChainDto> {
    return this.service.resume(id, fromBlock);
  }
}
