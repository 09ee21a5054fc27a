import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { WebhooksModule } from '../webhooks';
import { ErasureController } from './erasure.controller';
import { ErasureJob } from './erasure.job';
import { ErasureService } from './erasure.service';

/** Erasing an account reaches as far as the answers of webhook receivers, so this module comes after accounts and webhooks. */
@Module({
  imports: [AccountsModule, WebhooksModule],
  controllers: [ErasureController],
  providers: [ErasureService, ErasureJob],
})
export class ErasureModule {}
