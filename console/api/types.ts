// The console's names for the types that are generated from the service's OpenAPI document.
import {
  ApiKeyDtoScopesEnum,
  DeliveryDtoEventTypeEnum,
  DeliveryDtoStatusEnum,
  ReconciliationDtoStatusEnum,
  RunDtoStatusEnum,
  TransferDtoDirectionEnum,
  TransferDtoHoldEnum,
  TransferDtoStatusEnum,
  UserDtoRoleEnum,
  WatchDtoStatusEnum,
} from './generated';

export type {
  AccountDto as Account,
  ActivityDto as Activity,
  AddressDto as Address,
  AdjustmentDto as Adjustment,
  ApiKeyDto as ApiKey,
  AssetDto as Asset,
  AttemptDto as Attempt,
  AuditEntryDto as AuditEntry,
  BalanceDto as Balance,
  BalanceTotalDto as BalanceTotal,
  ChainDto as Chain,
  DeliveryDto as Delivery,
  DifferenceDto as Difference,
  ExplanationDto as Explanation,
  FieldErrorDto as FieldError,
  GapDto as Gap,
  MovementDto as Movement,
  NewApiKeyDto as NewApiKey,
  PaymentDto as Payment,
  ProblemDto as Problem,
  ReconciliationDto as Reconciliation,
  ReplayStartedDto as Replay,
  RunDtoLastRequeueReasonEnum as RequeueReason,
  UserDtoRoleEnum as Role,
  RunDto as Run,
  RunAddressDto as RunAddress,
  TestResultDto as TestResult,
  TransferDto as Transfer,
  UnreadDto as Unread,
  UserDto as User,
  WatchDto as Watch,
  WatchCapacityDto as WatchCapacity,
  WebhookDto as Webhook,
  WebhookHealthDto as WebhookHealth,
  WebhookWithSecretDto as WebhookWithSecret,
} from './generated';

/** OpenAPI has no generic types, so the document repeats this shape for each list. */
export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** From the least allowed to the most, as the document lists them. */
export const ROLES = Object.values(UserDtoRoleEnum);
export const DELIVERY_STATUSES = Object.values(DeliveryDtoStatusEnum);
export const DIRECTIONS = Object.values(TransferDtoDirectionEnum);
export const EVENT_TYPES = Object.values(DeliveryDtoEventTypeEnum);
export const HOLDS = Object.values(TransferDtoHoldEnum);
export const RECONCILIATION_STATUSES = Object.values(ReconciliationDtoStatusEnum);
export const RUN_STATUSES = Object.values(RunDtoStatusEnum);
export const SCOPES = Object.values(ApiKeyDtoScopesEnum);
export const TRANSFER_STATUSES = Object.values(TransferDtoStatusEnum);
export const WATCH_STATUSES = Object.values(WatchDtoStatusEnum);
