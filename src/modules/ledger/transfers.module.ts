import { Module } from '@nestjs/common';
import { ChainsModule } from '../chains';
import { OutboxModule } from '../events';
import { Ingestion } from './ingestion';
import { IngestionRepository } from './ingestion.repository';
import { ObservedEventsController } from './observed-events.controller';
import { ObservedEventsService } from './observed-events.service';
import { OwnersRepository } from './owners.repository';
import { TransferGaugesJob } from './transfer-gauges.job';
import { TransfersController } from './transfers.controller';
import { TransfersRepository } from './transfers.repository';
import { TransfersService } from './transfers.service';

@Module({
  imports: [ChainsModule, OutboxModule],
  controllers: [TransfersController, ObservedEventsController],
  providers: [
    OwnersRepository,
    IngestionRepository,
    Ingestion,
    TransfersRepository,
    TransfersService,
    ObservedEventsService,
    TransferGaugesJob,
  ],
  exports: [Ingestion],
})
export class TransfersModule {}
