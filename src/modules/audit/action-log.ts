import { Injectable, Logger } from '@nestjs/common';
import type { Caller } from '../../domain';

/** Logs who changed what. It takes no values, since those may be secrets. */
@Injectable()
export class ActionLog {
  private readonly logger = new Logger('Action');

  /** Call it once the change is committed. `action` is like `chain.disable`. */
  record({ name, ip, requestId }: Caller, action: string, targetId?: string): void {
    this.logger.log({ actor: name, ip, requestId, action, targetId }, 'Action');
  }
}
