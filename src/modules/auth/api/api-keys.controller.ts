import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import {
  CurrentCaller,
  IdParam,
  Operation,
  type Page,
  PageQuery,
  RequireScope,
} from '../../../platform/http';
import { ApiKeysService } from '../keys/api-keys.service';
import { ApiKeyDto, CreateApiKeyDto, NewApiKeyDto } from './api-keys.dto';

@ApiTags('API keys')
@Controller('api/v1/api-keys')
export class ApiKeysController {
  constructor(private readonly keys: ApiKeysService) {}

  @Post()
  @RequireScope('admin')
  @Operation('Make an API key', { status: 201, type: NewApiKeyDto })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateApiKeyDto): Promise<NewApiKeyDto> {
    return this.keys.create(caller, body);
  }

  @Get()
  @RequireScope('admin')
  @Operation('List API keys, oldest first', { pageOf: ApiKeyDto })
  list(@Query() query: PageQuery): Promise<Page<ApiKeyDto>> {
    return this.keys.list(query);
  }

  @Get(':id')
  @RequireScope('admin')
  @Operation('Get an API key, without its secret', { type: ApiKeyDto })
  get(@IdParam() id: string): Promise<ApiKeyDto> {
    return this.keys.get(id);
  }

  @Delete(':id')
  @RequireScope('admin')
  @Operation('Remove an API key', { status: 204 })
  remove(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<void> {
    return this.keys.remove(caller, id);
  }
}
