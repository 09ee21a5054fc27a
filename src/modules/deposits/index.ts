export { Decider } from './decider';
export type { OurMovement } from './decision/verdict';
export {
  DEPOSIT_STATUSES,
  type DepositState,
  type DepositStatus,
  REASONS_IN_WORDS,
  REVIEW_REASONS,
  type ReviewReason,
} from './deposit';
export { DepositsModule } from './deposits.module';
export { DepositsService } from './deposits.service';
export { statusOfEvent } from './lifecycle/event-data';
export { DEPOSITS_VIEW } from './store/views';
