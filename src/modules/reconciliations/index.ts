export { ReconciliationsModule } from './reconciliations.module';
export { ReconciliationsService } from './reconciliations.service';
