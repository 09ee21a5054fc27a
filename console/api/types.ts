// The console's names for the types that are generated from the service's OpenAPI document.
import {
  DeliveryDtoStatusEnum,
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
  AttemptDto as Attempt,
  ChainDto as Chain,
  DeliveryDto as Delivery,
  RunDtoLastRequeueReasonEnum as RequeueReason,
  UserDtoRoleEnum as Role,
  RunDto as Run,
  RunAddressDto as RunAddress,
  TransferDto as Transfer,
  UserDto as User,
  WatchDto as Watch,
  WatchCapacityDto as WatchCapacity,
  WebhookDto as Webhook,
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
export const HOLDS = Object.values(TransferDtoHoldEnum);
export const RUN_STATUSES = Object.values(RunDtoStatusEnum);
export const TRANSFER_STATUSES = Object.values(TransferDtoStatusEnum);
export const WATCH_STATUSES = Object.values(WatchDtoStatusEnum);
