import { Injectable, Logger } from '@nestjs/common';
import type { Caller } from '../../domain';

/** Logs who changed what. */
@Injectable()
export class ActionLog {
  private readonly logger = new Logger('Action');

  /** Call it once the change is committed. `action` is like `chain.update`, and `details` hold no secret. */
  record({ name, ip, requestId }: Caller, action: string, targetId?: string, details?: object): void {
    this.logger.log({ actor: name, ip, requestId, action, targetId, details }, 'Action');
  }
}
