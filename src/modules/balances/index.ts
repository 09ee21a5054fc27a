export type { NewAdjustment, OpeningAmount, Standing } from './balance';
export { BalancesModule } from './balances.module';
export { Books } from './books';
