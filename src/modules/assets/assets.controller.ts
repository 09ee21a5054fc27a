import { Body, Controller, Param, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../domain';
import { CurrentCaller, Operation, RequireScope } from '../../platform/http';
import { AssetDto } from '../chains';
import { AddAssetDto, UpdateAssetDto } from './assets.dto';
import { AssetsService } from './assets.service';

@ApiTags('Chains')
@Controller('api/v1/chains/:id/assets')
export class AssetsController {
  constructor(private readonly assets: AssetsService) {}

  @Post()
  @RequireScope('chains:write')
  @Operation('List an asset on a chain', { status: 201, type: AssetDto })
  add(
    @CurrentCaller() caller: Caller,
    @Param('id') chainId: string,
    @Body() body: AddAssetDto,
  ): Promise<AssetDto> {
    return this.assets.add(caller, chainId, body);
  }

  @Patch(':symbol')
  @RequireScope('chains:write')
  @Operation('Change an asset that the configuration does not name', { type: AssetDto })
  update(
    @CurrentCaller() caller: Caller,
    @Param('id') chainId: string,
    @Param('symbol') symbol: string,
    @Body() body: UpdateAssetDto,
  ): Promise<AssetDto> {
    return this.assets.update(caller, chainId, symbol, body);
  }
}
