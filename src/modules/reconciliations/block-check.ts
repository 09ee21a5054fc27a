import { Injectable } from '@nestjs/common';
import { type Chain, cursorsOf, toBlockRef } from '../../domain';
import { Adapters, type Call } from '../../providers';
import type { ReconciliationState } from './reconciliation';

/** Readings count only while the blocks that they were made at are confirmed. */
@Injectable()
export class BlockCheck {
  constructor(private readonly adapters: Adapters) {}

  /** Asks the provider only if the chain's revision has changed since the last check. */
  async of(
    { blockHeight, progress }: ReconciliationState,
    chain: Chain,
    call: Call,
  ): Promise<'confirmed' | 'not yet' | 'replaced'> {
    const { blocks = [], revision } = progress ?? {};
    const { confirmed } = cursorsOf(chain);
    if (confirmed.height < (blockHeight ?? -1)) return 'not yet';
    if (blocks.length === 0 || revision === chain.revision) return 'confirmed';
    const anchor = toBlockRef(confirmed);
    const { forks } = this.adapters.followed(chain.id);
    if (!forks || !anchor) return 'not yet';

    const heights = [...new Set(blocks.map(({ height }) => height))];
    const canonical = await forks.blocksAt(heights, anchor, call);
    return blocks.every(({ hash }) => canonical.some((block) => block.hash === hash))
      ? 'confirmed'
      : 'replaced';
  }
}
