export { KnownWithdrawals } from './known-withdrawals';
export type { Carried } from './store/withdrawals.repository';
export { WithdrawalJudge } from './withdrawal-judge';
export { WithdrawalsModule } from './withdrawals.module';
export { WithdrawalsService } from './withdrawals.service';
