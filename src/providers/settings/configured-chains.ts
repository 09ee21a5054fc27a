import { type ChainConfig, isFollowed } from '../../domain';

/** The chains that this replica is configured with, by id. Inject it by this class. */
export class ConfiguredChains extends Map<string, ChainConfig> {
  where(isWanted: (chain: ChainConfig) => boolean): ChainConfig[] {
    return [...this.values()].filter(isWanted);
  }

  followedIds(): string[] {
    return this.where(isFollowed).map(({ id }) => id);
  }
}
