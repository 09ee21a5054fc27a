import { Injectable } from '@nestjs/common';
import { type Chain, UnavailableError } from '../../../domain';
import { Shutdown } from '../../../platform/jobs';
import { Adapters, orProviderError, ProviderError } from '../../../providers';

/** Asks a chain for its head. The stored one is old while the chain is down or disabled, or no worker runs. */
@Injectable()
export class CurrentHead {
  constructor(
    private readonly adapters: Adapters,
    private readonly shutdown: Shutdown,
  ) {}

  /** Null on a chain that is not followed, whose head only its reports show. */
  async of({ id, scannedHeight }: Chain): Promise<number | null> {
    const { ranges } = this.adapters.of(id);
    if (!ranges) return null;
    const tip = await orProviderError(
      ranges.tip(scannedHeight, { signal: this.shutdown.aborted, priority: 'watches' }),
    );
    if (tip instanceof ProviderError)
      throw new UnavailableError('provider_unavailable', `A move needs the head of ${id}. ${tip.message}`, 5);
    return tip.head;
  }
}
