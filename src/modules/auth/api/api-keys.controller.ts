import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import {
  ApiPaginatedResponse,
  CurrentCaller,
  type Page,
  PageQuery,
  ParseIdPipe,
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
  @ApiOperation({ summary: 'Make an API key' })
  @ApiCreatedResponse({ type: NewApiKeyDto })
  create(@CurrentCaller() caller: Caller, @Body() body: CreateApiKeyDto): Promise<NewApiKeyDto> {
    return this.keys.create(caller, body);
  }

  @Get()
  @RequireScope('admin')
  @ApiOperation({ summary: 'List API keys, oldest first' })
  @ApiPaginatedResponse(ApiKeyDto)
  list(@Query() query: PageQuery): Promise<Page<ApiKeyDto>> {
    return this.keys.list(query);
  }

  @Get(':id')
  @RequireScope('admin')
  @ApiOperation({ summary: 'Get an API key, without its secret' })
  @ApiOkResponse({ type: ApiKeyDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<ApiKeyDto> {
    return this.keys.get(id);
  }

  @Delete(':id')
  @RequireScope('admin')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiOperation({ summary: 'Remove an API key' })
  @ApiNoContentResponse()
  remove(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<void> {
    return this.keys.remove(caller, id);
  }
}
