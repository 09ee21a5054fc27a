import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { StartupError } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { WebhooksRepository } from '../store/webhooks.repository';
import { MissingKeyError } from './cipher';

/** Stores every webhook under the first key at start, and stops the start if one cannot be decrypted. */
@Injectable()
export class KeyRotation implements OnModuleInit {
  private readonly logger = new Logger(KeyRotation.name);

  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhooksRepository,
  ) {}

  async onModuleInit(): Promise<void> {
    try {
      const count = await this.db.transaction((tx) => this.webhooks.reencrypt(tx));
      if (count > 0)
        this.logger.log(`Stored ${count} webhooks under the first of ASSET_SYNC_ENCRYPTION_KEYS`);
    } catch (error) {
      if (!(error instanceof MissingKeyError)) throw error;
      throw new StartupError(
        `${error.message} Add the key that was in use, after any newer one. Nothing was changed.`,
      );
    }
  }
}
