import { Logger } from '@nestjs/common';
import type { RangeRequest } from '../../range-request';
import { wellKnownContracts } from '../evm-presets';
import type { EvmChain } from '../evm-settings';
import type { Log } from '../node/log';
import { partiesOfOddLog } from './token-payments';

const MAX_WARNINGS_A_PAGE = 10;

/** Which tokens of a chain are known to index the parties of every Transfer. Logs that were seen never prove that. */
export class TokenShapes {
  private readonly logger = new Logger('Tokens');
  private readonly indexed: Set<string>;

  constructor(private readonly chain: Pick<EvmChain, 'id' | 'network' | 'indexedTokens'>) {
    this.indexed = new Set([...wellKnownContracts(chain.network), ...chain.indexedTokens]);
  }

  /** Stops filtering a token that turns out to log otherwise. */
  check(logs: Log[]): void {
    for (const { address, topics } of logs) {
      if (topics.length >= 3 || !this.indexed.delete(address)) continue;
      this.logger.warn(
        `${this.chain.id}: ${address} has logged a Transfer that does not index its parties, so an address's past may lack such transfers. Take it out of indexedTokens if it is there, and rescan`,
      );
    }
  }

  /** Whether a node can filter the token's logs by a party, and miss none. */
  isIndexed(contract: string): boolean {
    return this.indexed.has(contract);
  }

  /** A Transfer log that is no payment may mean that the wrong contract is listed. */
  async warnOfOddLogs(logs: Log[], { assets, registeredAmong }: RangeRequest): Promise<void> {
    const odd = logs.filter(({ topics, data }) => topics.length !== 3 || data.length !== 66);
    const parties = new Set(odd.flatMap(partiesOfOddLog));
    if (parties.size === 0) return;
    const registered = await registeredAmong([...parties]);
    const ours = odd.filter((log) => partiesOfOddLog(log).some((party) => registered.has(party)));
    for (const { address, transactionHash, topics } of ours.slice(0, MAX_WARNINGS_A_PAGE)) {
      const symbol = assets.find(({ contract }) => contract === address)?.symbol ?? address;
      const shape = topics.length === 4 ? "an NFT's shape" : 'an unknown shape';
      this.logger.warn(
        `${this.chain.id}: a Transfer of ${symbol} in ${transactionHash} names a watched address. It has ${shape}, and is not stored`,
      );
    }
  }
}
