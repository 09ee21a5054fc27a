export { StoredBlocks } from './stored-blocks';
export { WatchStarter } from './watch-starter';
export { WatchedTransactionsModule } from './watched-transactions.module';
