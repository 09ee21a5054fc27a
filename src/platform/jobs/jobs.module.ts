import { Global, Module } from '@nestjs/common';
import { Leases } from './leases';
import { Shutdown } from './shutdown';

@Global()
@Module({ providers: [Leases, Shutdown], exports: [Leases, Shutdown] })
export class JobsModule {}
