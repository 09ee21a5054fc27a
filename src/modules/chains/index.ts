export * from './chain';
export { ChainDto, presentChain } from './chains.dto';
export { ChainsModule } from './chains.module';
export { blockRangesSql, blockSpanSql, ChainsRepository } from './chains.repository';
export {
  ChainsService,
  requireAsset,
  requireConfirmedHeight,
  requireEnabled,
  unsupportedAsset,
} from './chains.service';
export { DomainInvariantError } from './domain-invariant-error';
export { type Destination, destinationSpellings, formatOf, hashSpellings, normalizeOpaque } from './formats';
