import { Global, Module } from '@nestjs/common';
import { Leases } from './leases';
import { SharedLook } from './shared-look';
import { Shutdown } from './shutdown';

@Global()
@Module({ providers: [Leases, SharedLook, Shutdown], exports: [Leases, SharedLook, Shutdown] })
export class JobsModule {}
