import { Logger } from '@nestjs/common';
import type { RangeRequest } from '../../adapter';
import type { EvmChain } from '../evm-settings';
import type { Log } from '../node/log';
import { partiesOfOddLog } from './token-payments';

const MOST_WARNINGS_A_PAGE = 10;

/** What this process has seen of how each token of a chain logs its transfers. */
export class TokenShapes {
  private readonly logger = new Logger('Tokens');
  private readonly indexed = new Set<string>();
  private readonly unindexed = new Set<string>();

  constructor(private readonly chain: Pick<EvmChain, 'id' | 'filterLogs'>) {}

  learn(logs: Log[]): void {
    for (const { address, topics } of logs) {
      const seen = topics.length >= 3 ? this.indexed : this.unindexed;
      if (seen.has(address)) continue;
      seen.add(address);
      if (this.chain.filterLogs && this.indexed.has(address) && this.unindexed.has(address)) {
        this.logger.warn(
          `${this.chain.id}: ${address} indexes the parties of only some transfers, so an address's past may lack the others. Set filterLogs: false, and rescan`,
        );
      }
    }
  }

  /** Whether a node can filter the token's logs by a party. Undefined until one of them has been seen. */
  isIndexed(contract: string): boolean | undefined {
    if (!this.chain.filterLogs || this.unindexed.has(contract)) return false;
    return this.indexed.has(contract) ? true : undefined;
  }

  /** A Transfer log that is no payment may mean that the wrong contract is listed. */
  async warnOfOddLogs(logs: Log[], { assets, watchedAmong }: RangeRequest): Promise<void> {
    const odd = logs.filter(({ topics, data }) => topics.length !== 3 || data.length !== 66);
    const parties = new Set(odd.flatMap(partiesOfOddLog));
    if (parties.size === 0) return;
    const watched = await watchedAmong([...parties]);
    const ours = odd.filter((log) => partiesOfOddLog(log).some((party) => watched.has(party)));
    for (const { address, transactionHash, topics } of ours.slice(0, MOST_WARNINGS_A_PAGE)) {
      const symbol = assets.find(({ contract }) => contract === address)?.symbol ?? address;
      const shape = topics.length === 4 ? "an NFT's shape" : 'an unknown shape';
      this.logger.warn(
        `${this.chain.id}: a Transfer of ${symbol} in ${transactionHash} names a watched address. It has ${shape}, and is not stored`,
      );
    }
  }
}
