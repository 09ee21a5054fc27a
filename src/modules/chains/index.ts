export { ChainDto } from './api/chains.dto';
export { ChainCatalog } from './chain-catalog';
export { ChainProgress } from './chain-progress';
export { ChainStateCache } from './chain-state-cache';
export { summarizeChain } from './chain-summary';
export { ChainsModule } from './chains.module';
export { ChainsService } from './chains.service';
export type { PollResult } from './store/chain-progress.repository';
export { ASSETS_VIEW, CHAINS_VIEW } from './store/views';
