export { AssetDto, ChainDto, LargeAmountsDto } from './api/chains.dto';
export { type AssetRecord, ChainCatalog } from './chain-catalog';
export type { PollResult } from './chain-position';
export { ChainProgress } from './chain-progress';
export { ChainStateCache } from './chain-state-cache';
export { type AssetSummary, ChainSummaries, type ChainSummary, summarizeAsset } from './chain-summary';
export { ChainsModule } from './chains.module';
export { ChainsService } from './chains.service';
export {
  ANSWERS,
  answersByNumber,
  EVIDENCE,
  type Evidence,
  type StoredAnswers,
  storedAnswers,
} from './dispute-answers';
export { type Dispute, Disputes } from './disputes';
export { lockIfUnchangedSql, moveScannedSql } from './store/cursor-sql';
export { ASSETS_VIEW, CHAINS_VIEW } from './store/views';
export { CatchUpSchedule } from './unread/catch-up-schedule';
export { ParkedBlocks } from './unread/parked-blocks';
export { UnreadBlocks } from './unread/unread-blocks';
export type { AddressBlocks, DueCatchUp, Gap, UnreadReason, UnreadScope } from './unread/unread';
export { WriteCheck } from './write-check';
