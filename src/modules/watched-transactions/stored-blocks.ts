import { Injectable } from '@nestjs/common';
import type { Chain } from '../../domain';

type HeightsOf = (chain: Chain, txHash: string) => Promise<number[]>;

/** Says where a transaction's stored transfers are, for nodes that have no index. The ledger lies above this module, so it plugs itself in. */
@Injectable()
export class StoredBlocks {
  private heightsOf: HeightsOf | undefined;

  findWith(heightsOf: HeightsOf): void {
    this.heightsOf = heightsOf;
  }

  async heightOf(chain: Chain, txHash: string): Promise<number | undefined> {
    return (await this.heightsOf?.(chain, txHash))?.[0];
  }
}
