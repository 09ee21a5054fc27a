export type { NewAdjustment, OpeningAmount } from './balance';
export { BalancesModule } from './balances.module';
export { Books } from './books';
