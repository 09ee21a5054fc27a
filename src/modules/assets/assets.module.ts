import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { BalancesModule } from '../balances';
import { ChainsModule } from '../chains';
import { LedgerModule } from '../ledger';
import { ReconciliationsModule } from '../reconciliations';
import { SyncRunsModule } from '../sync-runs';
import { AssetListing } from './asset-listing';
import { AssetsController } from './assets.controller';
import { AssetsService } from './assets.service';

/** Listing or changing an asset involves its chain, its transfers and a catch-up, so this sits above all three. */
@Module({
  imports: [
    AuditModule,
    BalancesModule,
    ChainsModule,
    AccountsModule,
    LedgerModule,
    SyncRunsModule,
    ReconciliationsModule,
  ],
  controllers: [AssetsController],
  providers: [AssetListing, AssetsService],
  exports: [AssetListing],
})
export class AssetsModule {}
