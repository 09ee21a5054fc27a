export { WatchedTransactionsModule } from './watched-transactions.module';
