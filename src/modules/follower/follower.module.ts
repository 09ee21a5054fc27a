import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { ChainsModule } from '../chains';
import { OutboxModule } from '../events';
import { ProvidersModule } from '../../providers';
import { TransfersModule } from '../ledger';
import { CursorsRepository } from './cursors.repository';
import { Follower } from './follower';
import { FollowerStore } from './follower-store';
import { FollowerJob } from './follower.job';
import { ResumeController } from './resume.controller';
import { ResumeService } from './resume.service';

@Module({
  imports: [AccountsModule, ChainsModule, OutboxModule, ProvidersModule, TransfersModule],
  controllers: [ResumeController],
  providers: [CursorsRepository, FollowerStore, Follower, FollowerJob, ResumeService],
})
export class FollowerModule {}
