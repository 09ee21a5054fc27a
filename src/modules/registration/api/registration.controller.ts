import { Body, Controller, HttpCode, HttpStatus, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { BodyLimit, CurrentCaller, MIB, ParseIdPipe, RequireScope } from '../../../platform/http';
import { AddressDto } from '../../accounts';
import { BulkRegistration } from '../bulk-registration';
import { AddressCorrections } from '../corrections/address-corrections';
import { RegistrationService } from '../registration.service';
import { validateBulkItem } from './bulk-request';
import {
  BulkQuery,
  BulkRequestDto,
  BulkResultDto,
  RegisterAddressDto,
  UpdateAddressDto,
} from './registration.dto';

/** The operation ids keep their released names, because generated clients name their methods after them. */
@ApiTags('Addresses')
@Controller('api/v1')
export class RegistrationController {
  constructor(
    private readonly registration: RegistrationService,
    private readonly bulk: BulkRegistration,
    private readonly corrections: AddressCorrections,
  ) {}

  @Post('accounts/:id/addresses')
  @RequireScope('accounts:write')
  @ApiOperation({ summary: 'Watch an address for an account', operationId: 'AddressesController_register' })
  @ApiCreatedResponse({ type: AddressDto })
  register(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) accountId: string,
    @Body() body: RegisterAddressDto,
  ): Promise<AddressDto> {
    return this.registration.register(caller, accountId, body);
  }

  @Post('addresses/bulk')
  @RequireScope('accounts:write')
  @HttpCode(HttpStatus.OK)
  @BodyLimit(16 * MIB)
  @ApiOperation({
    summary: 'Watch up to 10,000 addresses, all or none',
    operationId: 'AddressesController_registerMany',
  })
  @ApiOkResponse({ type: BulkResultDto })
  registerMany(
    @CurrentCaller() caller: Caller,
    @Body() { addresses }: BulkRequestDto,
    @Query() query: BulkQuery,
  ): Promise<BulkResultDto> {
    return this.bulk.register(caller, addresses.map(validateBulkItem), query);
  }

  @Patch('addresses/:id')
  @RequireScope('accounts:write')
  @ApiOperation({
    summary: "Change an address's account, assets, status, label or fromBlock",
    operationId: 'AddressesController_update',
  })
  @ApiOkResponse({ type: AddressDto })
  update(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
    @Body() body: UpdateAddressDto,
  ): Promise<AddressDto> {
    return this.corrections.update(caller, id, body);
  }
}
