export { DISPUTED_WATCHES_VIEW } from './store/views';
export { StoredBlocks } from './stored-blocks';
export { WatchStarter } from './watch-starter';
export { WatchesService } from './watches.service';
export { WatchedTransactionsModule } from './watched-transactions.module';
