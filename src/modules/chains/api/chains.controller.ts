import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { isString } from 'class-validator';
import type { Caller } from '../../../domain';
import { Database } from '../../../platform/database';
import {
  CurrentCaller,
  CursorCodec,
  Operation,
  type Page,
  PageQuery,
  RequireScope,
} from '../../../platform/http';
import { ChainStateCache } from '../chain-state-cache';
import { ChainSummaries } from '../chain-summary';
import { ChainsService } from '../chains.service';
import { UnreadBlocks } from '../unread/unread-blocks';
import { ChainDto, DismissUnreadDto, UpdateChainDto } from './chains.dto';

const cursors = new CursorCodec('chains', isString);

@ApiTags('Chains')
@Controller('api/v1/chains')
export class ChainsController {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly summaries: ChainSummaries,
    private readonly states: ChainStateCache,
    private readonly unread: UnreadBlocks,
  ) {}

  @Get()
  @RequireScope('chains:read')
  @Operation('List the configured chains', { pageOf: ChainDto })
  async list(@Query() { cursor, limit }: PageQuery): Promise<Page<ChainDto>> {
    const after = cursors.decode(cursor) ?? '';
    const chains = (await this.chains.list(this.db)).filter((chain) => chain.id > after);
    const { items, nextCursor } = cursors.page(
      chains,
      limit,
      (chain) => chain.id,
      (chain) => this.summaries.of(this.db, this.states.asKnownNow(chain)),
    );
    return { items: await Promise.all(items), nextCursor };
  }

  @Get(':id')
  @RequireScope('chains:read')
  @Operation('Get a chain', { type: ChainDto })
  async get(@Param('id') id: string): Promise<ChainDto> {
    return this.summaries.of(this.db, this.states.asKnownNow(await this.chains.get(id)));
  }

  @Patch(':id')
  @RequireScope('chains:write')
  @Operation('Disable a chain, or enable it where it stopped', { type: ChainDto })
  async update(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body() { enabled }: UpdateChainDto,
  ): Promise<ChainDto> {
    return this.summaries.of(this.db, await this.chains.setEnabled(caller, id, enabled));
  }

  @Post(':id/dismiss-unread')
  @RequireScope('chains:write')
  @Operation('Give up unread blocks or a gap for good', { type: ChainDto })
  async dismissUnread(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body() { reason, ...blocks }: DismissUnreadDto,
  ): Promise<ChainDto> {
    return this.summaries.of(this.db, await this.unread.dismiss(caller, id, blocks, reason));
  }
}
