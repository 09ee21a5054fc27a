export { StoredBlocks } from './stored-blocks';
export { WatchStarter } from './watch-starter';
export { WatchesService } from './watches.service';
export { WatchedTransactionsModule } from './watched-transactions.module';
