import { Body, Controller, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { BodyLimit, CurrentCaller, IdParam, MIB, Operation, RequireScope } from '../../../platform/http';
import { AddressDto, AddressFilters } from '../../accounts';
import { BulkRegistration } from '../bulk-registration';
import { AddressCorrections } from '../corrections/address-corrections';
import { RegistrationService } from '../registration.service';
import { chainIdsNamedBy, validateBulkItems } from './bulk-request';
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
    private readonly filters: AddressFilters,
  ) {}

  @Post('accounts/:id/addresses')
  @RequireScope('accounts:write')
  @Operation('Watch an address for an account', {
    status: 201,
    type: AddressDto,
    operationId: 'AddressesController_register',
  })
  register(
    @CurrentCaller() caller: Caller,
    @IdParam() accountId: string,
    @Body() body: RegisterAddressDto,
  ): Promise<AddressDto> {
    return this.registration.register(caller, accountId, body);
  }

  @Post('addresses/bulk')
  @RequireScope('accounts:write')
  @BodyLimit(16 * MIB)
  @Operation('Watch up to 10,000 addresses, all or none', {
    type: BulkResultDto,
    operationId: 'AddressesController_registerMany',
  })
  registerMany(
    @CurrentCaller() caller: Caller,
    @Body() { addresses }: BulkRequestDto,
    @Query() query: BulkQuery,
  ): Promise<BulkResultDto> {
    return this.filters.whileRegistering(chainIdsNamedBy(query.dryRun ? [] : addresses), async () =>
      this.bulk.register(caller, await validateBulkItems(addresses), query),
    );
  }

  @Patch('addresses/:id')
  @RequireScope('accounts:write')
  @Operation("Change an address's account, assets, status, label or fromBlock", {
    type: AddressDto,
    operationId: 'AddressesController_update',
  })
  update(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() body: UpdateAddressDto,
  ): Promise<AddressDto> {
    return this.corrections.update(caller, id, body);
  }
}
