import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { BalancesModule } from '../balances';
import { ChainsModule } from '../chains';
import { LedgerModule } from '../ledger';
import { SyncRunsModule } from '../sync-runs';
import { WithdrawalsModule } from '../withdrawals';
import { ResumeController } from './api/resume.controller';
import { DeepRewinds } from './commits/deep-rewinds';
import { DecodedBlocks } from './decoded-blocks';
import { Follower } from './follower';
import { FollowerCommits } from './commits/follower-commits';
import { FollowerJob } from './follower.job';
import { FOLLOWER_METRICS } from './follower.metrics';
import { ResumeCheck } from './resume-check';
import { ResumeService } from './resume.service';
import { ChainBlockEntity } from './store/chain-block.entity';
import { ChainBlocksRepository } from './store/chain-blocks.repository';
import { DecodedBlockEntity } from './store/decoded-block.entity';
import { DecodedBlocksRepository } from './store/decoded-blocks.repository';
import { FollowerLeaseEntity } from './store/follower-lease.entity';
import { FollowerLeasesRepository } from './store/follower-leases.repository';
import { PendingRewindEntity } from './store/pending-rewind.entity';
import { PendingRewindsRepository } from './store/pending-rewinds.repository';
import { QuietPagesRepository } from './store/quiet-pages.repository';

@Module({
  imports: [
    TypeOrmModule.forFeature([
      ChainBlockEntity,
      DecodedBlockEntity,
      FollowerLeaseEntity,
      PendingRewindEntity,
    ]),
    AuditModule,
    BalancesModule,
    ChainsModule,
    AccountsModule,
    LedgerModule,
    SyncRunsModule,
    WithdrawalsModule,
  ],
  controllers: [ResumeController],
  providers: [
    ChainBlocksRepository,
    DecodedBlocksRepository,
    DecodedBlocks,
    FollowerLeasesRepository,
    PendingRewindsRepository,
    QuietPagesRepository,
    DeepRewinds,
    FollowerCommits,
    Follower,
    FollowerJob,
    ResumeCheck,
    ResumeService,
    ...FOLLOWER_METRICS,
  ],
})
export class FollowerModule {}
