export { ChainDto } from './api/chains.dto';
export { ChainCatalog } from './chain-catalog';
export type { PollResult } from './chain-position';
export { ChainProgress } from './chain-progress';
export { ChainStateCache } from './chain-state-cache';
export { summarizeChain } from './chain-summary';
export { ChainsModule } from './chains.module';
export { ChainsService } from './chains.service';
export { ASSETS_VIEW, CHAINS_VIEW } from './store/views';
