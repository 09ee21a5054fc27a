import { Body, Controller, Get, Param, Patch, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Database } from '../../platform/database';
import {
  AdminChanges,
  Answers,
  AnswersPage,
  CursorCodec,
  found,
  type Page,
  PageQuery,
} from '../../platform/http';
import { ChainDto, presentChain, UpdateChainDto } from './chains.dto';
import { ChainsRepository } from './chains.repository';
import { ChainsService } from './chains.service';

const cursors = new CursorCodec('chains', z.string());

@ApiTags('Chains')
@AdminChanges()
@Controller('api/v1/chains')
export class ChainsController {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly repository: ChainsRepository,
  ) {}

  @Get()
  @AnswersPage('List the configured chains', ChainDto)
  async list(@Query() { cursor, limit }: PageQuery): Promise<Page<ChainDto>> {
    const after = cursors.decode(cursor) ?? '';
    const chains = (await this.chains.list(this.db)).filter((chain) => chain.id > after);
    return cursors.page(chains, limit, (chain) => chain.id, presentChain);
  }

  @Get(':id')
  @Answers(200, 'Get a chain', ChainDto)
  async get(@Param('id') id: string): Promise<ChainDto> {
    return presentChain(found(await this.chains.find(this.db, id), 'chain'));
  }

  @Patch(':id')
  @Answers(200, 'Disable a chain, or enable it where it stopped', ChainDto)
  async update(@Param('id') id: string, @Body() { enabled }: UpdateChainDto): Promise<ChainDto> {
    const chain = await this.get(id);
    await this.repository.setEnabled(this.db, id, enabled);
    return { ...chain, enabled };
  }
}
