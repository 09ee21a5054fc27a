import type { Api } from '../support/api';
import type { Expected } from './oracle';

/** A person who works through the deposits in review, and knows from the exchange's records whose each payment is. */
export class Reviewer {
  private round: Promise<void> | undefined;

  constructor(
    private readonly api: () => Api,
    private readonly transfersOnChain: () => Expected[],
  ) {}

  /** Goes through the queue once, unless it is doing so. What meets a fault or a reorg waits for the next round. */
  work(): Promise<void> {
    return (this.round ??= this.decideAll()
      .catch(() => undefined)
      .finally(() => (this.round = undefined)));
  }

  private async decideAll(): Promise<void> {
    const queue = await this.api().all('deposits?status=NEEDS_REVIEW');
    const transfers = queue.length > 0 ? this.transfersOnChain() : [];
    for (const { id, version, txHash, address, asset } of queue) {
      const found = transfers.filter(
        (each) => each.hash === txHash && each.address === address && each.asset === asset,
      );
      if (found.length === 0) continue;
      const decision = found.some(({ credit }) => credit > 0n) ? 'approve' : 'reject';
      await this.api().request('POST', `deposits/${id}/${decision}`, { reason: 'Looked up', version });
    }
  }
}
