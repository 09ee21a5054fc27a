import { Injectable } from '@nestjs/common';
import { groupBy, InvalidInputError, providerUnavailable } from '../../domain';
import { Shutdown } from '../../platform/jobs';
import { Adapters, ChainFamilies, ConfiguredChains, orProviderError, ProviderError } from '../../providers';

interface Item {
  chainId: string;
  address: string;
}

/** Asks chains whether addresses can take deposits, where their spelling does not show it. No transaction may be open. */
@Injectable()
export class AddressVetting {
  constructor(
    private readonly adapters: Adapters,
    private readonly chains: ConfiguredChains,
    private readonly families: ChainFamilies,
    private readonly shutdown: Shutdown,
  ) {}

  /** Gives the items that are refused. Skips invalid addresses, which validation refuses later. */
  async refusalsAmong<T extends Item>(items: T[]): Promise<Map<T, InvalidInputError>> {
    const refusals = new Map<T, InvalidInputError>();
    for (const [chainId, own] of groupBy(items, (item) => item.chainId)) {
      const refusalsAmong = this.adapters.ifFollowed(chainId)?.refusalsAmong;
      if (!refusalsAmong) continue;
      const byAddress = groupBy(own, (item) => this.spell(item));
      const addresses = [...byAddress.keys()].filter((address) => address !== undefined);
      const reasons = await orProviderError(
        refusalsAmong(addresses, { signal: this.shutdown.aborted, priority: 'watches' }),
      );
      if (reasons instanceof ProviderError)
        throw providerUnavailable(`Addresses on ${chainId} cannot be checked. ${reasons.message}`);
      for (const [address, reason] of reasons)
        for (const item of byAddress.get(address) ?? [])
          refusals.set(item, InvalidInputError.at('address', reason));
    }
    return refusals;
  }

  private spell({ chainId, address }: Item): string | undefined {
    const chain = this.chains.get(chainId);
    try {
      return chain && this.families.of(chain).parseDestination(address, null, chain.network).address;
    } catch (error) {
      if (error instanceof InvalidInputError) return undefined;
      throw error;
    }
  }
}
