// Generated from the service's OpenAPI document. Do not edit: run `npm run generate:api-types`.

/** Its `data` is the resource as it was then, and its `type` says which. */
export type EventDto =
  | ({
      type: 'transfer.seen';
    } & TransferEventDto)
  | ({
      type: 'transfer.confirmed';
    } & TransferEventDto)
  | ({
      type: 'transfer.reverted';
    } & TransferEventDto)
  | ({
      type: 'deposit.pending';
    } & DepositEventDto)
  | ({
      type: 'deposit.needs_review';
    } & DepositEventDto)
  | ({
      type: 'deposit.rejected';
    } & DepositEventDto)
  | ({
      type: 'deposit.dropped';
    } & DepositEventDto)
  | ({
      type: 'deposit.credited';
    } & CreditEventDto)
  | ({
      type: 'deposit.reversed';
    } & CreditEventDto)
  | ({
      type: 'transaction.pending';
    } & TransactionEventDto)
  | ({
      type: 'transaction.included';
    } & TransactionEventDto)
  | ({
      type: 'transaction.confirmed';
    } & TransactionEventDto)
  | ({
      type: 'transaction.failed';
    } & TransactionEventDto)
  | ({
      type: 'transaction.replaced';
    } & TransactionEventDto)
  | ({
      type: 'transaction.expired';
    } & TransactionEventDto)
  | ({
      type: 'withdrawal.pending';
    } & WithdrawalEventDto)
  | ({
      type: 'withdrawal.paid';
    } & WithdrawalEventDto)
  | ({
      type: 'withdrawal.unpaid';
    } & WithdrawalEventDto)
  | ({
      type: 'withdrawal.needs_review';
    } & WithdrawalEventDto)
  | ({
      type: 'sync_run.succeeded';
    } & SyncRunEventDto)
  | ({
      type: 'sync_run.failed';
    } & SyncRunEventDto)
  | ({
      type: 'reconciliation.matched';
    } & ReconciliationEventDto)
  | ({
      type: 'reconciliation.differs';
    } & ReconciliationEventDto)
  | ({
      type: 'chain.halted';
    } & ChainHaltedEventDto)
  | ({
      type: 'chain.gap';
    } & ChainGapEventDto)
  | ({
      type: 'chain.dispute';
    } & ChainDisputeEventDto);

export interface TransferEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: TransferEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: TransferDto;
}

export interface DepositEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: DepositEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: DepositDto;
}

export interface CreditEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: CreditEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: DepositDto & {
    /**
     * Add it to the account's balance, once for each event id. In base units, and below zero for a reversal.
     * @example "12500000"
     */
    rawCredit: string;
  };
}

export interface TransactionEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: TransactionEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: WatchDto;
}

export interface WithdrawalEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: WithdrawalEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: WithdrawalDto;
}

export interface SyncRunEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: SyncRunEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: RunDto;
}

export interface ReconciliationEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: ReconciliationEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: ReconciliationDto;
}

export interface ChainHaltedEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: ChainHaltedEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: ChainDto;
}

export interface ChainGapEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: ChainGapEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: ChainDto & {
    fromBlock: number;
    toBlock: number;
    asset: string | null;
    reason: string;
  };
}

export interface ChainDisputeEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: ChainDisputeEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: {
    chainId: string;
    txHash: string;
    /** @format uuid */
    transferId: string | null;
    /** @format uuid */
    watchId: string | null;
    /** By their places in `rpc`, from 1. */
    agreeing: number[];
    /** By their places in `rpc`, from 1. */
    contradicting: number[];
  };
}

export interface WebhookTestEventDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  type: WebhookTestEventDtoTypeEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  timestamp: string;
  data: {
    /** @format uuid */
    webhookId: string;
  };
}

export interface UserDto {
  /** @example "payments" */
  username: string;
  /** @example "READ" */
  role: UserDtoRoleEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
}

export interface CreateUserDto {
  /**
   * @minLength 1
   * @maxLength 64
   * @example "payments"
   */
  username: string;
  /**
   * @minLength 12
   * @maxLength 1024
   * @example "a long passphrase"
   */
  password: string;
  role: CreateUserDtoRoleEnum;
}

export interface UpdateUserDto {
  /**
   * @minLength 12
   * @maxLength 1024
   * @example "a long passphrase"
   */
  password?: string;
  role?: UpdateUserDtoRoleEnum;
}

export interface CreateApiKeyDto {
  /**
   * @minLength 1
   * @maxLength 64
   * @example "prometheus"
   */
  name: string;
  /** @example ["metrics"] */
  scopes: CreateApiKeyDtoScopesEnum[];
  /**
   * By default, never.
   * @format date-time
   * @example "2028-01-31T12:00:00Z"
   */
  expiresAt?: string;
}

export interface NewApiKeyDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /** @example "prometheus" */
  name: string;
  /**
   * Its name in the audit log and in request logs.
   * @example "key:prometheus:6f1c2a9e"
   */
  actor: string;
  /** @example ["metrics"] */
  scopes: NewApiKeyDtoScopesEnum[];
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  expiresAt: string | null;
  /**
   * To about a minute.
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  lastUsedAt: string | null;
  /** @example "admin" */
  createdBy: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
  /**
   * Shown only here. Send it as `Authorization: Bearer`.
   * @example "ask_…"
   */
  key: string;
}

export interface ApiKeyDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /** @example "prometheus" */
  name: string;
  /**
   * Its name in the audit log and in request logs.
   * @example "key:prometheus:6f1c2a9e"
   */
  actor: string;
  /** @example ["metrics"] */
  scopes: ApiKeyDtoScopesEnum[];
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  expiresAt: string | null;
  /**
   * To about a minute.
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  lastUsedAt: string | null;
  /** @example "admin" */
  createdBy: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
}

export interface SignInDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "admin"
   */
  username: string;
  /**
   * @minLength 1
   * @maxLength 1024
   * @example "a long passphrase"
   */
  password: string;
}

export interface CreateAccountDto {
  /**
   * Your own id for the customer.
   * @minLength 1
   * @maxLength 255
   * @example "customer-42"
   */
  externalRef?: string;
  /** By default `CUSTOMER`. Any other needs `admin`. */
  role?: CreateAccountDtoRoleEnum;
  /**
   * Gives an account the id that it had, as after a restore.
   * @format uuid
   */
  id?: string;
}

export interface AccountDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /** @example "customer-42" */
  externalRef: string | null;
  /** @example "CUSTOMER" */
  role: AccountDtoRoleEnum;
  /**
   * @format date-time
   * @example null
   */
  erasedAt: string | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
}

export interface UpdateAccountDto {
  /**
   * Your own id for the customer.
   * @minLength 1
   * @maxLength 255
   * @example "customer-42"
   */
  externalRef?: string;
  /** Changing it needs `admin`. */
  role?: UpdateAccountDtoRoleEnum;
}

export interface AddressDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  accountId: string;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  address: string;
  /** @example "42" */
  memo: string | null;
  /**
   * Set if it watches exactly one.
   * @example "USDC"
   */
  asset: string | null;
  /**
   * Null means all.
   * @example ["USDC"]
   */
  assets: string[] | null;
  /**
   * By symbol, where the assets start that were added later.
   * @example {}
   */
  assetFromBlocks: Record<string, number>;
  /** @example "Deposit address" */
  label: string | null;
  /** @example 21000001 */
  fromBlock: number;
  /**
   * Set if it was moved: the first block whose transfers are this account's.
   * @example null
   */
  accountFromBlock: number | null;
  /** @example "ACTIVE" */
  status: AddressDtoStatusEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
}

export interface RegisterAddressDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "eth-mainnet"
   */
  chainId: string;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8"
   */
  address: string;
  /**
   * Short for `assets` with this one.
   * @minLength 1
   * @maxLength 255
   * @example "USDC"
   */
  asset?: string;
  /**
   * Without it and `asset`, all of the chain's assets, future ones too.
   * @maxItems 1000
   * @example null
   */
  assets?: string[] | null;
  /**
   * On chains that have memos: an id, a text, or a hash in hex.
   * @minLength 1
   * @maxLength 255
   */
  memo?: string;
  /**
   * @minLength 0
   * @maxLength 255
   * @example "Deposit address"
   */
  label?: string;
  /**
   * Transfers from this block on are announced. By default, from now on.
   * @min 0
   * @max 281474976710655
   */
  fromBlock?: number;
}

export interface BulkAddressDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "eth-mainnet"
   */
  chainId: string;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8"
   */
  address: string;
  /**
   * Short for `assets` with this one.
   * @minLength 1
   * @maxLength 255
   * @example "USDC"
   */
  asset?: string;
  /**
   * Without it and `asset`, all of the chain's assets, future ones too.
   * @maxItems 1000
   * @example null
   */
  assets?: string[] | null;
  /**
   * On chains that have memos: an id, a text, or a hash in hex.
   * @minLength 1
   * @maxLength 255
   */
  memo?: string;
  /**
   * @minLength 0
   * @maxLength 255
   * @example "Deposit address"
   */
  label?: string;
  /**
   * Transfers from this block on are announced. By default, from now on.
   * @min 0
   * @max 281474976710655
   */
  fromBlock?: number;
  /**
   * With `externalRef`, a new account gets this id, and a stored one must have it.
   * @format uuid
   */
  accountId?: string;
  /**
   * Your own id for the customer.
   * @minLength 1
   * @maxLength 255
   * @example "customer-42"
   */
  externalRef?: string;
  /** A new account gets this role, and a stored one must have it. */
  role?: BulkAddressDtoRoleEnum;
}

export interface BulkRequestDto {
  /** @maxItems 10000 */
  addresses: BulkAddressDto[];
}

export interface BulkResultDto {
  /** @example 9998 */
  created: number;
  /** @example 2 */
  existing: number;
  /** @example [] */
  runIds: string[];
}

export interface UpdateAddressDto {
  /**
   * Moves it, from the block after the head. Transfers up to there keep their account.
   * @format uuid
   */
  accountId?: string;
  /**
   * Another block for this move or, by itself, for the last one. It may change the account of no stored transfer.
   * @min 0
   * @max 281474976710655
   */
  accountFromBlock?: number;
  /**
   * Null means all. An added one starts now, or at the `assetsFromBlock` or `fromBlock` of this request.
   * @maxItems 1000
   * @example ["USDC","USDT"]
   */
  assets?: string[] | null;
  /**
   * Where added assets start. It also lowers the start of those that were added earlier.
   * @min 0
   * @max 281474976710655
   */
  assetsFromBlock?: number;
  status?: UpdateAddressDtoStatusEnum;
  /**
   * @minLength 0
   * @maxLength 255
   * @example "Deposit address"
   */
  label?: string;
  /**
   * Lowering it catches up, and announces what it then covers.
   * @min 0
   * @max 281474976710655
   */
  fromBlock?: number;
}

export interface LargeAmountsDto {
  /**
   * In the asset's units.
   * @example "100000"
   */
  from: string;
  /** @example 64 */
  confirmations: number;
}

export interface AddAssetDto {
  /** Enabling it again catches up. */
  enabled?: boolean;
  /**
   * Earlier transfers are historical. Lowering it catches up, and announces them.
   * @min 0
   * @max 281474976710655
   */
  fromBlock?: number;
  /** False takes your word for `decimals`. */
  checkDecimals?: boolean;
  /**
   * A smaller incoming transfer is not announced. Null for none.
   * @minLength 1
   * @maxLength 200
   * @example "1"
   */
  minAmount?: string;
  /**
   * A deposit of this much or more waits for a review. `0` for all, and null for none.
   * @minLength 1
   * @maxLength 200
   * @example "10000"
   */
  reviewFrom?: string;
  /** Null for none. */
  large?: LargeAmountsDto | null;
  /** Its `Deposit` and `Withdrawal` logs change the holder's balance, as with WETH. */
  wrapped?: boolean;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "DAI"
   */
  symbol: string;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "0x6b175474e89094c44da98b954eedeac495271d0f"
   */
  contract?: string;
  native?: boolean;
  /**
   * @minLength 1
   * @maxLength 255
   */
  code?: string;
  /**
   * @minLength 1
   * @maxLength 255
   */
  issuer?: string;
  /**
   * Read from the chain where it can be.
   * @min 0
   * @max 281474976710655
   */
  decimals?: number;
}

export interface AssetDto {
  /** @example "USDC" */
  symbol: string;
  /** @example "0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48" */
  contract: string | null;
  /** @example false */
  native: boolean;
  /** @example 6 */
  decimals: number;
  /** @example true */
  enabled: boolean;
  /**
   * Its earlier transfers are historical.
   * @example 0
   */
  fromBlock: number;
  /** @example true */
  checkDecimals: boolean;
  /**
   * A smaller incoming transfer is not announced.
   * @example "1"
   */
  minAmount: string | null;
  /**
   * A deposit of this much or more waits for a review.
   * @example "10000"
   */
  reviewFrom: string | null;
  /** From this amount on, a transfer waits longer. */
  large: LargeAmountsDto | null;
  /**
   * Its `Deposit` and `Withdrawal` logs change the holder's balance, as with WETH.
   * @example false
   */
  wrapped: boolean;
}

export interface UpdateAssetDto {
  /** Enabling it again catches up. */
  enabled?: boolean;
  /**
   * Earlier transfers are historical. Lowering it catches up, and announces them.
   * @min 0
   * @max 281474976710655
   */
  fromBlock?: number;
  /** False takes your word for `decimals`. */
  checkDecimals?: boolean;
  /**
   * A smaller incoming transfer is not announced. Null for none.
   * @minLength 1
   * @maxLength 200
   * @example "1"
   */
  minAmount?: string;
  /**
   * A deposit of this much or more waits for a review. `0` for all, and null for none.
   * @minLength 1
   * @maxLength 200
   * @example "10000"
   */
  reviewFrom?: string;
  /** Null for none. */
  large?: LargeAmountsDto | null;
  /** Its `Deposit` and `Withdrawal` logs change the holder's balance, as with WETH. */
  wrapped?: boolean;
}

export interface EventPageDto {
  items: EventDto[];
  /**
   * Never null. Pass it as `after`.
   * @example "WyJldmVudHMiLFswLDBdXQ"
   */
  nextCursor: string;
}

export interface ResumeDto {
  /**
   * The first block to read again: at or below the fork.
   * @min 0
   * @max 281474976710655
   * @example 20999000
   */
  fromBlock: number;
}

export interface UnreadDto {
  /** @example 1000 */
  fromBlock: number;
  /**
   * Included.
   * @example 4999
   */
  toBlock: number;
  /**
   * Null for all.
   * @example "ETH"
   */
  asset: string | null;
  /** @example "ADDRESS_FROM_BLOCK" */
  reason: UnreadDtoReasonEnum;
  /**
   * If true, they are not read until you ask for a rescan.
   * @example false
   */
  awaitsRescan: boolean;
  /** @example "Provider returned HTTP 403. It does not accept the key, or where the request came from." */
  lastError: string | null;
}

export interface GapDto {
  /** @example 1000 */
  fromBlock: number;
  /**
   * Included.
   * @example 4999
   */
  toBlock: number;
  /**
   * Null for all.
   * @example "ETH"
   */
  asset: string | null;
  /** @example "Provider keeps no blocks before 5000." */
  reason: string;
}

export interface EndpointDto {
  /**
   * Its place in the chain's `rpc` list, from 1.
   * @example 1
   */
  number: number;
  /**
   * Whether the last call to it worked. Null if none was made yet.
   * @example false
   */
  up: boolean | null;
  /** @example "Provider returned HTTP 401. It does not accept the key." */
  lastError: string | null;
  /**
   * Its head when it was last asked. Null for a bridge.
   * @example 21000070
   */
  headHeight: number | null;
}

export interface ChainDto {
  /** @example "eth-mainnet" */
  id: string;
  /**
   * The name of the chain's family.
   * @example "evm"
   */
  provider: string;
  /**
   * Whether its blocks are read, its reports are fetched, or its transfers are pushed.
   * @example "blocks"
   */
  source: ChainDtoSourceEnum;
  /** @example 12 */
  finality: number | ChainDtoFinalityEnum;
  /**
   * How many endpoints must agree before anything is final.
   * @example 1
   */
  quorum: number;
  /**
   * Whether customers can share an address, each with a memo.
   * @example false
   */
  hasMemos: boolean;
  /**
   * No new block has been read for `stallAfter`. Unlike `status`, it also shows that no worker runs.
   * @example false
   */
  stalled: boolean;
  /** @example true */
  enabled: boolean;
  /** @example "STARTING" */
  status: ChainDtoStatusEnum;
  /** @example 21000070 */
  headHeight: number | null;
  /** @example 21000070 */
  scannedHeight: number | null;
  /** @example 21000000 */
  confirmedHeight: number | null;
  /** Blocks that are owed and not yet read. The lowest 100. */
  unread: UnreadDto[];
  /** Blocks that no endpoint can serve. The lowest 100. */
  gaps: GapDto[];
  /** @example "Provider returned HTTP 503. It is down or overloaded." */
  lastError: string | null;
  endpoints: EndpointDto[];
  assets: AssetDto[];
}

export interface SyncRequestDto {
  /**
   * Reads further back than the address's own `fromBlock`.
   * @min 0
   * @max 281474976710655
   * @example 20000000
   */
  fromBlock?: number;
}

export interface ProgressDto {
  /** @example 38 */
  done: number;
  /**
   * Addresses that are disabled or have nowhere to be read from, or blocks that needed no reading.
   * @example 0
   */
  skipped: number;
  /** @example 1 */
  waiting: number;
  /** @example 0 */
  failed: number;
  /** @example 40 */
  total: number;
}

export interface RunDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /** @example "ADDRESS" */
  targetType: RunDtoTargetTypeEnum;
  /** @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04" */
  targetId: string;
  /** @example "REQUESTED" */
  purpose: RunDtoPurposeEnum;
  /**
   * Started by its chain's `syncEvery`, or to try unread blocks again.
   * @example false
   */
  automatic: boolean;
  /** @example 20000000 */
  fromBlock: number | null;
  /** @example 20100000 */
  toBlock: number | null;
  /** @example "QUEUED" */
  status: RunDtoStatusEnum;
  /** @example 0 */
  failureAttempts: number;
  /** @example "CONTINUATION" */
  lastRequeueReason: RunDtoLastRequeueReasonEnum | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  nextAttemptAt: string | null;
  /** @example "1 address waits to be retried: Provider returned HTTP 503. It is down or overloaded." */
  lastError: string | null;
  /** @example 120 */
  eventsSeen: number;
  /** @example 3 */
  eventsChanged: number;
  /** In addresses, or in blocks for a `CHAIN` run. */
  progress: ProgressDto;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  startedAt: string | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  finishedAt: string | null;
}

export interface RescanRequestDto {
  /**
   * @min 0
   * @max 281474976710655
   * @example 20000000
   */
  fromBlock: number;
  /**
   * Included. By default the confirmed cursor.
   * @min 0
   * @max 281474976710655
   * @example 20100000
   */
  toBlock?: number;
  /** Reads only what `catchUp=false` has deferred of these blocks, as a catch-up. */
  deferredOnly?: boolean;
}

export interface RunAddressDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string;
  /** @example "partner" */
  chainId: string;
  /** @example "wallet-42" */
  address: string;
  /** @example "PENDING" */
  status: RunAddressDtoStatusEnum;
  /** @example 1 */
  attempts: number;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  nextAttemptAt: string | null;
  /** @example "Provider returned HTTP 503. It is down or overloaded." */
  lastError: string | null;
}

export interface BalanceDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  accountId: string;
  /** @example "customer-42" */
  externalRef: string | null;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  address: string;
  /** @example "USDC" */
  asset: string;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /**
   * What the transfers that are still `SEEN` would add to `amount`.
   * @example "-2"
   */
  pendingAmount: string;
  /**
   * The block that it holds for. Null with `at`.
   * @example 21000000
   */
  blockHeight: number | null;
}

export interface BalanceTotalDto {
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "USDC" */
  asset: string;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /**
   * What the transfers that are still `SEEN` would add to `amount`.
   * @example "-2"
   */
  pendingAmount: string;
  /**
   * The block that it holds for. Null with `at`.
   * @example 21000000
   */
  blockHeight: number | null;
  /**
   * How many balances were added up.
   * @example 1200
   */
  addresses: number;
  /**
   * How many were left out, since they are not known so far back.
   * @example 0
   */
  unknownAddresses: number;
}

export interface BalanceTotalsDto {
  items: BalanceTotalDto[];
}

export interface AdjustmentDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  accountId: string;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  address: string;
  /** @example "USDC" */
  asset: string;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /** @example 21000000 */
  blockHeight: number;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  blockTime: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  reconciliationId: string;
  /** @example "Frozen and burnt by the issuer" */
  reason: string;
  /** @example "admin" */
  createdBy: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
}

export interface OpeningBalanceDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  accountId: string;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  address: string;
  /** @example "USDC" */
  asset: string;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /** @example 21000000 */
  blockHeight: number;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  blockTime: string;
}

export interface ReconciliationDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "REQUESTED" */
  trigger: ReconciliationDtoTriggerEnum;
  /** @example "MATCHED" */
  status: ReconciliationDtoStatusEnum;
  /**
   * The highest block at which balances were read.
   * @example 21000000
   */
  blockHeight: number | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  blockTime: string | null;
  /**
   * Balances, each of one asset at one address.
   * @example 3000
   */
  checked: number;
  /**
   * Those that differed at first, and match now.
   * @example 1
   */
  healed: number;
  /** @example 0 */
  differing: number;
  /**
   * Differences that an admin has booked since.
   * @example 0
   */
  accepted: number;
  /** @example "Provider is unreachable." */
  lastError: string | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  finishedAt: string | null;
}

export interface DifferenceDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  address: string;
  /** @example "USDC" */
  asset: string;
  /**
   * By the books, held transfers included.
   * @example "12.5"
   */
  expected: string;
  /**
   * Null if the token does not tell.
   * @example "10"
   */
  onChain: string | null;
  /**
   * `onChain` less `expected`.
   * @example "-2.5"
   */
  difference: string | null;
  /** @example 21000000 */
  blockHeight: number;
  /** @example false */
  accepted: boolean;
}

export interface AcceptDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "Frozen and burnt by the issuer"
   */
  reason: string;
  /**
   * By default, all that differ.
   * @maxItems 1000
   */
  addressIds?: string[];
}

export interface MovementDto {
  /** @example "0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc" */
  from: string | null;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  to: string | null;
  /** @example "42" */
  memo: string | null;
  /**
   * Null if it is not listed.
   * @example "USDC"
   */
  asset: string | null;
  /** @example "0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48" */
  contract: string | null;
  /**
   * Null if the asset is not listed.
   * @example "12.5"
   */
  amount: string | null;
  /** @example "12500000" */
  rawAmount: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string | null;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  transferId: string | null;
  /**
   * Whose it is, or would be if recovered: the address's account at that block.
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  accountId: string | null;
  /**
   * It is not stored, and would go to the address without a memo, since its own memo is not registered.
   * @example false
   */
  hasUnknownMemo: boolean;
  /**
   * Until it is confirmed and announced, what it would be by what is known so far.
   * @example "DEPOSIT"
   */
  purpose: MovementDtoPurposeEnum | null;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  depositId: string | null;
  /** @example "PENDING" */
  depositStatus: MovementDtoDepositStatusEnum | null;
  /**
   * Why its deposit went, or would go, to review.
   * @example "SCREENING"
   */
  reviewReason: MovementDtoReviewReasonEnum | null;
  /** @example "AWAITING_CONFIRMATIONS" */
  verdict: MovementDtoVerdictEnum;
  /** @example "It has been seen, so wait until it is final." */
  advice: string;
}

export interface ExplanationDto {
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060" */
  txHash: string;
  /** @example "MINED" */
  state: ExplanationDtoStateEnum;
  /** @example 21000000 */
  blockHeight: number | null;
  /** @example 3 */
  confirmations: number | null;
  /**
   * Why movements are missing, if any may be.
   * @example "It has not been mined yet."
   */
  note: string | null;
  movements: MovementDto[];
}

export interface ExplanationsDto {
  items: ExplanationDto[];
}

export interface RecoverDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "eth-mainnet"
   */
  chainId: string;
  /**
   * Required where the transaction touches several registered addresses.
   * @format uuid
   */
  addressId?: string;
  /**
   * The block that holds it, for a node that has no index of transactions.
   * @min 0
   * @max 281474976710655
   */
  blockHeight?: number;
}

export interface ExpectationDto {
  /** @example "USDC" */
  asset: string;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /** @example null */
  memo: string | null;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  to: string;
}

export interface PaymentDto {
  /** @example "USDC" */
  asset: string;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /** @example null */
  memo: string | null;
  /** @example "0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc" */
  from: string | null;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  to: string | null;
}

export interface FeeDto {
  /**
   * Null if the chain's coin is not listed.
   * @example "ETH"
   */
  asset: string | null;
  /** @example "0.000042" */
  amount: string;
}

export interface WatchDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060" */
  txHash: string;
  /** @example "withdrawal-1042" */
  reference: string | null;
  expect: ExpectationDto | null;
  /** @example "PENDING" */
  status: WatchDtoStatusEnum;
  /** @example 21000000 */
  blockHeight: number | null;
  /** @example 0 */
  confirmations: number;
  /** @example "0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc" */
  from: string | null;
  /** @example 7 */
  nonce: number | null;
  /**
   * It may be a fee bump that paid the same.
   * @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060"
   */
  replacedBy: string | null;
  /** @example "The transaction reverted." */
  error: string | null;
  /** What it, or its replacement, moved of listed assets. At most 100, and empty until it is final. */
  payments: PaymentDto[];
  /**
   * It made more payments than `payments` lists.
   * @example false
   */
  paymentsTruncated: boolean;
  /**
   * Whether the expected payment moved. Null until it is final, and where that cannot be known.
   * @example true
   */
  paid: boolean | null;
  fee: FeeDto | null;
  /**
   * Endpoints disagree about it, so it cannot end.
   * @example false
   */
  disputed: boolean;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  expiresAt: string;
  /**
   * Rises with each change. Apply an event only if its version is higher.
   * @example 1
   */
  version: number;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  updatedAt: string;
}

export interface WatchCapacityDto {
  /** @example 120 */
  unfinished: number;
  /** @example 10000 */
  maxSize: number;
}

export interface ExpectDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8"
   */
  to: string;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "USDC"
   */
  asset: string;
  /**
   * @minLength 1
   * @maxLength 200
   * @example "12.5"
   */
  amount: string;
  /**
   * Without it, a payment with any memo will do.
   * @minLength 1
   * @maxLength 255
   */
  memo?: string;
}

export interface OwedDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8"
   */
  to: string;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "USDC"
   */
  asset: string;
  /**
   * @minLength 1
   * @maxLength 200
   * @example "12.5"
   */
  amount: string;
  /**
   * Without it, a payment with any memo will do.
   * @minLength 1
   * @maxLength 255
   */
  memo?: string;
  /**
   * Your own name for the payment that you owe.
   * @minLength 1
   * @maxLength 255
   * @example "withdrawal-1042"
   */
  reference: string;
}

export interface CreateWatchDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "eth-mainnet"
   */
  chainId: string;
  /**
   * Needed without `rawTransaction`.
   * @minLength 1
   * @maxLength 255
   * @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060"
   */
  txHash?: string;
  /** The signed transaction, as it is given to a node. It is never stored, logged or sent anywhere. */
  rawTransaction?: string | Record<string, unknown>;
  /** This contract call carries no other signed order, and queues no later payment. */
  selfContained?: boolean;
  /**
   * Your own text.
   * @minLength 1
   * @maxLength 255
   * @example "withdrawal-1042"
   */
  reference?: string;
  /**
   * With `nonce`, it finds a replacement although no node had the original.
   * @minLength 1
   * @maxLength 255
   * @example "0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc"
   */
  from?: string;
  /**
   * @min 0
   * @max 9007199254740991
   * @example 7
   */
  nonce?: number;
  /**
   * In place of those two, where a transaction spends earlier outputs.
   * @maxItems 2500
   * @example ["5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060:0"]
   */
  inputs?: string[] | null;
  /**
   * On Tron, the signed transaction's `raw_data.expiration`. With it, the watch of one that is never mined ends then.
   * @min 0
   * @max 9007199254740991
   * @example 1798761660000
   */
  expiration?: number;
  /**
   * Likewise on Solana: the height that came with its blockhash.
   * @min 0
   * @max 9007199254740991
   * @example 380000150
   */
  lastValidBlockHeight?: number;
  /** The payment that `paid` is about. */
  expect?: ExpectDto;
  /**
   * What the transaction is to pay. Send it only after this request has answered 2xx.
   * @maxItems 5000
   */
  withdrawals?: OwedDto[];
  /** Records the attempt although it could pay twice. */
  alreadySent?: boolean;
}

export interface WithdrawalAttemptDto {
  /** @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060" */
  txHash: string;
  /**
   * `VOID` if this hash never pays it.
   * @example "OPEN"
   */
  result: WithdrawalAttemptDtoResultEnum;
}

export interface WithdrawalDto {
  /** @example "USDC" */
  asset: string;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /** @example null */
  memo: string | null;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  to: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * Null once it is erased.
   * @example "withdrawal-1042"
   */
  reference: string | null;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "PENDING" */
  status: WithdrawalDtoStatusEnum;
  /** @example null */
  reason: WithdrawalDtoReasonEnum | null;
  /**
   * The final transactions that paid it.
   * @example []
   */
  paidBy: string[];
  /**
   * In a review: the transactions that paid another amount, or made a payment that nobody claims.
   * @example []
   */
  inQuestion: string[];
  /** Oldest first. */
  attempts: WithdrawalAttemptDto[];
  /**
   * Rises with each change.
   * @example 1
   */
  version: number;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
  /**
   * When its status last changed.
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  updatedAt: string;
}

export interface ResolveDto {
  /**
   * With false, it may be paid again.
   * @example false
   */
  paid: boolean;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "The signed transaction was destroyed before it was sent"
   */
  reason: string;
  /**
   * Refuses the request if the withdrawal has changed since.
   * @min 1
   * @max 281474976710655
   */
  version?: number;
}

export interface DepositDto {
  /** @example "customer-42" */
  externalRef: string | null;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  address: string;
  /** @example "42" */
  memo: string | null;
  /** @example "USDC" */
  asset: string;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /** @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060" */
  txHash: string;
  /** @example 21000000 */
  blockHeight: number;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  blockTime: string;
  /** @example 3 */
  confirmations: number;
  /**
   * Null where finality is a tag, and nothing more is required.
   * @example 12
   */
  requiredConfirmations: number | null;
  /**
   * Stays when the payment is mined again.
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * Null until the customer of a `NO_CUSTOMER` deposit is named.
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  accountId: string | null;
  /**
   * Its newest transfer.
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  transferId: string;
  /** @example "CREDITED" */
  status: DepositDtoStatusEnum;
  /**
   * Why it went to review, if it did.
   * @example "SCREENING"
   */
  reason: DepositDtoReasonEnum | null;
  /**
   * The `reason` in plain words.
   * @example "It is at least its asset's reviewFrom, so it waits for your screening."
   */
  explanation: string | null;
  /**
   * Every address that paid.
   * @example ["0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc"]
   */
  senders: string[];
  /**
   * It was found or announced by a recovery.
   * @example false
   */
  recovered: boolean;
  /**
   * Rises with each of its events.
   * @example 2
   */
  version: number;
}

export interface DepositsStartedDto {
  /** @example true */
  started: boolean;
}

export interface ApproveDto {
  /**
   * For the audit log.
   * @minLength 1
   * @maxLength 255
   * @example "Checked against the withdrawal queue"
   */
  reason: string;
  /**
   * Refuses the decision if the deposit no longer has this `version`.
   * @min 1
   * @max 281474976710655
   * @example 2
   */
  version?: number;
  /**
   * The customer of a `NO_CUSTOMER` deposit.
   * @format uuid
   */
  accountId?: string;
}

export interface RejectDto {
  /**
   * For the audit log.
   * @minLength 1
   * @maxLength 255
   * @example "Checked against the withdrawal queue"
   */
  reason: string;
  /**
   * Refuses the decision if the deposit no longer has this `version`.
   * @min 1
   * @max 281474976710655
   * @example 2
   */
  version?: number;
}

export interface CreateWebhookDto {
  /**
   * @minLength 1
   * @maxLength 2048
   * @example "https://payments.example.com/hooks/asset-sync"
   */
  url: string;
  /**
   * Null means all, and `deposit.*` all that start so.
   * @example ["deposit.credited","deposit.reversed"]
   */
  eventTypes?: CreateWebhookDtoEventTypesEnum[];
}

export interface WebhookWithSecretDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * Only an admin sees its path and query.
   * @example "https://payments.example.com/hooks/asset-sync"
   */
  url: string;
  /** @example ["deposit.credited","deposit.reversed"] */
  eventTypes: string[] | null;
  /** @example true */
  enabled: boolean;
  /**
   * `GONE` after an answer of 410.
   * @example "MANUAL"
   */
  disabledReason: WebhookWithSecretDtoDisabledReasonEnum | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
  /**
   * Shown only here.
   * @example "whsec_…"
   */
  secret: string;
}

export interface WebhookDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * Only an admin sees its path and query.
   * @example "https://payments.example.com/hooks/asset-sync"
   */
  url: string;
  /** @example ["deposit.credited","deposit.reversed"] */
  eventTypes: string[] | null;
  /** @example true */
  enabled: boolean;
  /**
   * `GONE` after an answer of 410.
   * @example "MANUAL"
   */
  disabledReason: WebhookDtoDisabledReasonEnum | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
}

export interface UpdateWebhookDto {
  /**
   * @minLength 1
   * @maxLength 2048
   * @example "https://payments.example.com/hooks/asset-sync"
   */
  url?: string;
  /**
   * Null means all, and `deposit.*` all that start so.
   * @example ["deposit.credited","deposit.reversed"]
   */
  eventTypes?: UpdateWebhookDtoEventTypesEnum[];
  enabled?: boolean;
}

export interface TestResultDto {
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  at: string;
  /** @example 503 */
  status: number | null;
  /** @example 42 */
  durationMs: number;
  /**
   * The first 512 bytes.
   * @example "Service Unavailable"
   */
  response: string | null;
  /** @example "No answer within 15000 ms." */
  error: string | null;
  /** @example true */
  succeeded: boolean;
}

export interface ReplayDto {
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00Z"
   */
  since: string;
}

export interface ReplayStartedDto {
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  since: string;
  /**
   * Set if events from `since` up to this time were pruned, and cannot be sent.
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  prunedThrough: string | null;
}

export interface AttemptDto {
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  at: string;
  /** @example 503 */
  status: number | null;
  /** @example 42 */
  durationMs: number;
  /**
   * The first 512 bytes.
   * @example "Service Unavailable"
   */
  response: string | null;
  /** @example "No answer within 15000 ms." */
  error: string | null;
}

export interface DeliveryDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  webhookId: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  eventId: string;
  /** @example "transfer.seen" */
  eventType: DeliveryDtoEventTypeEnum;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  transferId: string | null;
  /** @example "PENDING" */
  status: DeliveryDtoStatusEnum;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  nextAttemptAt: string | null;
  /** The last 50, oldest first. */
  attempts: AttemptDto[];
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  createdAt: string;
}

export interface WebhookHealthDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  webhookId: string;
  /**
   * Set while nothing is sent, because the receiver answered with `Retry-After`.
   * @format date-time
   * @example null
   */
  pausedUntil: string | null;
  /**
   * How many events failed their first try since the last success.
   * @example 0
   */
  failureStreak: number;
  /**
   * The age of the oldest event that waits to be delivered. Null if none does.
   * @example 3
   */
  longestWaitSeconds: number | null;
  /** @example 0 */
  deadDeliveries: number;
}

export interface WebhooksHealthDto {
  items: WebhookHealthDto[];
}

export interface RetriedDto {
  /** @example 2500 */
  retried: number;
}

export interface EraseTextDto {
  /**
   * The whole `reference` of a watch or a withdrawal, or a whole `reason`.
   * @minLength 1
   * @maxLength 255
   * @example "Withdrawal 1042 for Ana Smith"
   */
  text: string;
}

export interface ErasedTextDto {
  /** @example 1 */
  watches: number;
  /** @example 0 */
  withdrawals: number;
  /** @example 0 */
  adjustments: number;
  /** @example 1 */
  auditEntries: number;
}

export interface AuditEntryDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  at: string;
  /**
   * A username, an API key's `actor`, or `command line`.
   * @example "admin"
   */
  actor: string;
  /** @example "203.0.113.7" */
  ip: string | null;
  /** @example "chain.disable" */
  action: string;
  /** @example "chain" */
  targetType: string;
  /** @example "eth-mainnet" */
  targetId: string | null;
  /** @example {"enabled":true} */
  before: Record<string, unknown> | null;
  /** @example {"enabled":false} */
  after: Record<string, unknown> | null;
  /** @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04" */
  requestId: string | null;
}

export interface UpdateChainDto {
  /** @example false */
  enabled: boolean;
}

export interface DismissUnreadDto {
  /**
   * @min 0
   * @max 281474976710655
   * @example 1000
   */
  fromBlock: number;
  /**
   * Included.
   * @min 0
   * @max 281474976710655
   * @example 4999
   */
  toBlock: number;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "Credited by hand from the explorer"
   */
  reason: string;
}

export interface TransferDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  id: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  accountId: string;
  /** @example "customer-42" */
  externalRef: string | null;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  address: string;
  /** @example "42" */
  memo: string | null;
  /** @example "id" */
  memoType: TransferDtoMemoTypeEnum | null;
  /** @example "USDC" */
  asset: string;
  /** @example "INBOUND" */
  direction: TransferDtoDirectionEnum;
  /** @example "0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc" */
  counterparty: string | null;
  /**
   * Set when the other party is a registered address too.
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  counterpartyAccountId: string | null;
  /** @example "12.5" */
  amount: string;
  /** @example "12500000" */
  rawAmount: string;
  /** @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060" */
  txHash: string;
  /** @example 0 */
  eventIndex: number;
  /** @example 21000000 */
  blockHeight: number;
  /** @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060" */
  blockHash: string | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  blockTime: string;
  /** @example 3 */
  confirmations: number;
  /** @example "SEEN" */
  status: TransferDtoStatusEnum;
  /**
   * Below its address's `fromBlock`, and so never announced.
   * @example false
   */
  historical: boolean;
  /**
   * The reverted transfer that this one was before it was mined again.
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  replaces: string | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  firstSeenAt: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  confirmedAt: string | null;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  revertedAt: string | null;
  /**
   * Who sent the transaction, where the chain tells. Set by the time it is confirmed.
   * @example "0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc"
   */
  initiator: string | null;
  /**
   * Set when the initiator is a registered address.
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  initiatorAccountId: string | null;
  /**
   * Null where finality is a tag, and nothing more is required.
   * @example 12
   */
  requiredConfirmations: number | null;
  /**
   * Why it is still `SEEN` although its block is final.
   * @example "DISPUTED"
   */
  hold: TransferDtoHoldEnum | null;
  /**
   * How many endpoints agreed when it was confirmed.
   * @example 2
   */
  verifiedBy: number | null;
  /** @example "REORG" */
  revertReason: TransferDtoRevertReasonEnum | null;
  /**
   * Below its asset's `minAmount`, and so never announced.
   * @example false
   */
  belowMinimum: boolean;
  /**
   * Fixed when it is announced as confirmed. Null until then, and if deposits had not been started.
   * @example "DEPOSIT"
   */
  purpose: TransferDtoPurposeEnum | null;
}

export interface ActivityBucketDto {
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  start: string;
  /** @example 17 */
  transfers: number;
}

export interface ActivityDto {
  buckets: ActivityBucketDto[];
}

export interface EndpointAnswerDto {
  /**
   * The endpoint's position in `rpc`, from 1.
   * @example 2
   */
  number: number;
  /** @example "CONTRADICTS" */
  answer: EndpointAnswerDtoAnswerEnum;
  /**
   * What the endpoint shows that the address got or paid: in the transaction, or by its balance in the whole block.
   * @example "0"
   */
  rawAmount: string | null;
}

export interface DisputeDto {
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060" */
  txHash: string;
  /**
   * Null if the dispute is about a watch.
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  transferId: string | null;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  watchId: string | null;
  /**
   * Whether endpoints differ on the transaction, or the address's balance denies the payment.
   * @example "TRANSACTION"
   */
  evidence: DisputeDtoEvidenceEnum;
  endpoints: EndpointAnswerDto[];
}

export interface SettleDto {
  /** Whether the payment happened. */
  status: SettleDtoStatusEnum;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "The explorer shows that the call was undone"
   */
  reason: string;
}

export interface PostingDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  accountId: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  addressId: string;
  /** @example "eth-mainnet" */
  chainId: string;
  /** @example "0x70997970c51812dc3a010c7d01b50e0d17dc79c8" */
  address: string;
  /** @example "USDC" */
  asset: string;
  /** @example "0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060" */
  txHash: string;
  /** @example 21000000 */
  blockHeight: number;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  blockTime: string;
  /**
   * Below zero for a refund, for unwrapping, and for a protocol change that lowers the balance.
   * @example "0.00042"
   */
  amount: string;
  /** @example "420000000000000" */
  rawAmount: string;
}

export interface ObservedEventDto {
  /**
   * @minLength 1
   * @maxLength 255
   * @example "partner"
   */
  chainId: string;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "tx-1001"
   */
  txHash: string;
  /**
   * @min 0
   * @max 281474976710655
   * @example 0
   */
  eventIndex: number;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "wallet-42"
   */
  address: string;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "USDC"
   */
  asset: string;
  /** @example "12.5" */
  amount: string | number;
  /**
   * @min 0
   * @max 281474976710655
   * @example 1200
   */
  blockHeight: number;
  /**
   * @minLength 1
   * @maxLength 255
   * @example "block-1200"
   */
  blockHash?: string;
  /**
   * @min 0
   * @max 281474976710655
   * @example 1
   */
  confirmations: number;
  /** @example "INBOUND" */
  direction: ObservedEventDtoDirectionEnum;
  /** @example "SEEN" */
  status: ObservedEventDtoStatusEnum;
  /**
   * Rises with each change of this transfer. With it, reports apply in any order.
   * @min 0
   * @max 281474976710655
   * @example 1
   */
  sequence?: number;
  /**
   * The address on the other side.
   * @minLength 0
   * @maxLength 255
   * @example "wallet-7"
   */
  counterparty?: string;
  /**
   * The address that sent the transaction.
   * @minLength 0
   * @maxLength 255
   * @example "wallet-7"
   */
  initiator?: string;
  /**
   * @format date-time
   * @example "2027-01-31T12:00:00.000Z"
   */
  blockTime?: string;
}

export interface ObservedEventResultDto {
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  transferId: string;
  /** @example "CREATED" */
  result: ObservedEventResultDtoResultEnum;
  /** @example "SEEN" */
  status: ObservedEventResultDtoStatusEnum;
}

export interface FieldErrorDto {
  /** @example "address" */
  field: string;
  /** @example "has a wrong checksum" */
  message: string;
}

export interface ProblemDto {
  /** @example "urn:asset-sync:problem:invalid_request" */
  type: string;
  /** @example "Bad Request" */
  title: string;
  /** @example 400 */
  status: number;
  /**
   * Stable across releases.
   * @example "invalid_request"
   */
  code: string;
  /** @example "address: has a wrong checksum" */
  detail: string;
  /**
   * @format uuid
   * @example "6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04"
   */
  requestId: string;
  errors?: FieldErrorDto[];
}

export const TransferEventDtoTypeEnum = {
  TransferSeen: 'transfer.seen',
  TransferConfirmed: 'transfer.confirmed',
  TransferReverted: 'transfer.reverted',
} as const;
export type TransferEventDtoTypeEnum =
  (typeof TransferEventDtoTypeEnum)[keyof typeof TransferEventDtoTypeEnum];

export const DepositEventDtoTypeEnum = {
  DepositPending: 'deposit.pending',
  DepositNeedsReview: 'deposit.needs_review',
  DepositRejected: 'deposit.rejected',
  DepositDropped: 'deposit.dropped',
} as const;
export type DepositEventDtoTypeEnum = (typeof DepositEventDtoTypeEnum)[keyof typeof DepositEventDtoTypeEnum];

export const CreditEventDtoTypeEnum = {
  DepositCredited: 'deposit.credited',
  DepositReversed: 'deposit.reversed',
} as const;
export type CreditEventDtoTypeEnum = (typeof CreditEventDtoTypeEnum)[keyof typeof CreditEventDtoTypeEnum];

export const TransactionEventDtoTypeEnum = {
  TransactionPending: 'transaction.pending',
  TransactionIncluded: 'transaction.included',
  TransactionConfirmed: 'transaction.confirmed',
  TransactionFailed: 'transaction.failed',
  TransactionReplaced: 'transaction.replaced',
  TransactionExpired: 'transaction.expired',
} as const;
export type TransactionEventDtoTypeEnum =
  (typeof TransactionEventDtoTypeEnum)[keyof typeof TransactionEventDtoTypeEnum];

export const WithdrawalEventDtoTypeEnum = {
  WithdrawalPending: 'withdrawal.pending',
  WithdrawalPaid: 'withdrawal.paid',
  WithdrawalUnpaid: 'withdrawal.unpaid',
  WithdrawalNeedsReview: 'withdrawal.needs_review',
} as const;
export type WithdrawalEventDtoTypeEnum =
  (typeof WithdrawalEventDtoTypeEnum)[keyof typeof WithdrawalEventDtoTypeEnum];

export const SyncRunEventDtoTypeEnum = {
  SyncRunSucceeded: 'sync_run.succeeded',
  SyncRunFailed: 'sync_run.failed',
} as const;
export type SyncRunEventDtoTypeEnum = (typeof SyncRunEventDtoTypeEnum)[keyof typeof SyncRunEventDtoTypeEnum];

export const ReconciliationEventDtoTypeEnum = {
  ReconciliationMatched: 'reconciliation.matched',
  ReconciliationDiffers: 'reconciliation.differs',
} as const;
export type ReconciliationEventDtoTypeEnum =
  (typeof ReconciliationEventDtoTypeEnum)[keyof typeof ReconciliationEventDtoTypeEnum];

export const ChainHaltedEventDtoTypeEnum = {
  ChainHalted: 'chain.halted',
} as const;
export type ChainHaltedEventDtoTypeEnum =
  (typeof ChainHaltedEventDtoTypeEnum)[keyof typeof ChainHaltedEventDtoTypeEnum];

export const ChainGapEventDtoTypeEnum = {
  ChainGap: 'chain.gap',
} as const;
export type ChainGapEventDtoTypeEnum =
  (typeof ChainGapEventDtoTypeEnum)[keyof typeof ChainGapEventDtoTypeEnum];

export const ChainDisputeEventDtoTypeEnum = {
  ChainDispute: 'chain.dispute',
} as const;
export type ChainDisputeEventDtoTypeEnum =
  (typeof ChainDisputeEventDtoTypeEnum)[keyof typeof ChainDisputeEventDtoTypeEnum];

export const WebhookTestEventDtoTypeEnum = {
  WebhookTest: 'webhook.test',
} as const;
export type WebhookTestEventDtoTypeEnum =
  (typeof WebhookTestEventDtoTypeEnum)[keyof typeof WebhookTestEventDtoTypeEnum];

/** @example "READ" */
export const UserDtoRoleEnum = {
  READ: 'READ',
  OPERATOR: 'OPERATOR',
  ADMIN: 'ADMIN',
} as const;
export type UserDtoRoleEnum = (typeof UserDtoRoleEnum)[keyof typeof UserDtoRoleEnum];

export const CreateUserDtoRoleEnum = {
  READ: 'READ',
  OPERATOR: 'OPERATOR',
  ADMIN: 'ADMIN',
} as const;
export type CreateUserDtoRoleEnum = (typeof CreateUserDtoRoleEnum)[keyof typeof CreateUserDtoRoleEnum];

export const UpdateUserDtoRoleEnum = {
  READ: 'READ',
  OPERATOR: 'OPERATOR',
  ADMIN: 'ADMIN',
} as const;
export type UpdateUserDtoRoleEnum = (typeof UpdateUserDtoRoleEnum)[keyof typeof UpdateUserDtoRoleEnum];

export const CreateApiKeyDtoScopesEnum = {
  Metrics: 'metrics',
  AccountsRead: 'accounts:read',
  AccountsWrite: 'accounts:write',
  TransfersRead: 'transfers:read',
  TransfersWrite: 'transfers:write',
  ReportsRead: 'reports:read',
  ReportsWrite: 'reports:write',
  RunsRead: 'runs:read',
  RunsWrite: 'runs:write',
  WatchesRead: 'watches:read',
  WatchesWrite: 'watches:write',
  ChainsRead: 'chains:read',
  ChainsWrite: 'chains:write',
  WebhooksRead: 'webhooks:read',
  WebhooksWrite: 'webhooks:write',
  DepositsReview: 'deposits:review',
  Admin: 'admin',
} as const;
export type CreateApiKeyDtoScopesEnum =
  (typeof CreateApiKeyDtoScopesEnum)[keyof typeof CreateApiKeyDtoScopesEnum];

export const NewApiKeyDtoScopesEnum = {
  Metrics: 'metrics',
  AccountsRead: 'accounts:read',
  AccountsWrite: 'accounts:write',
  TransfersRead: 'transfers:read',
  TransfersWrite: 'transfers:write',
  ReportsRead: 'reports:read',
  ReportsWrite: 'reports:write',
  RunsRead: 'runs:read',
  RunsWrite: 'runs:write',
  WatchesRead: 'watches:read',
  WatchesWrite: 'watches:write',
  ChainsRead: 'chains:read',
  ChainsWrite: 'chains:write',
  WebhooksRead: 'webhooks:read',
  WebhooksWrite: 'webhooks:write',
  DepositsReview: 'deposits:review',
  Admin: 'admin',
} as const;
export type NewApiKeyDtoScopesEnum = (typeof NewApiKeyDtoScopesEnum)[keyof typeof NewApiKeyDtoScopesEnum];

export const ApiKeyDtoScopesEnum = {
  Metrics: 'metrics',
  AccountsRead: 'accounts:read',
  AccountsWrite: 'accounts:write',
  TransfersRead: 'transfers:read',
  TransfersWrite: 'transfers:write',
  ReportsRead: 'reports:read',
  ReportsWrite: 'reports:write',
  RunsRead: 'runs:read',
  RunsWrite: 'runs:write',
  WatchesRead: 'watches:read',
  WatchesWrite: 'watches:write',
  ChainsRead: 'chains:read',
  ChainsWrite: 'chains:write',
  WebhooksRead: 'webhooks:read',
  WebhooksWrite: 'webhooks:write',
  DepositsReview: 'deposits:review',
  Admin: 'admin',
} as const;
export type ApiKeyDtoScopesEnum = (typeof ApiKeyDtoScopesEnum)[keyof typeof ApiKeyDtoScopesEnum];

/** By default `CUSTOMER`. Any other needs `admin`. */
export const CreateAccountDtoRoleEnum = {
  CUSTOMER: 'CUSTOMER',
  HOUSE: 'HOUSE',
  GAS: 'GAS',
} as const;
export type CreateAccountDtoRoleEnum =
  (typeof CreateAccountDtoRoleEnum)[keyof typeof CreateAccountDtoRoleEnum];

/** @example "CUSTOMER" */
export const AccountDtoRoleEnum = {
  CUSTOMER: 'CUSTOMER',
  HOUSE: 'HOUSE',
  GAS: 'GAS',
} as const;
export type AccountDtoRoleEnum = (typeof AccountDtoRoleEnum)[keyof typeof AccountDtoRoleEnum];

/** Changing it needs `admin`. */
export const UpdateAccountDtoRoleEnum = {
  CUSTOMER: 'CUSTOMER',
  HOUSE: 'HOUSE',
  GAS: 'GAS',
} as const;
export type UpdateAccountDtoRoleEnum =
  (typeof UpdateAccountDtoRoleEnum)[keyof typeof UpdateAccountDtoRoleEnum];

/** @example "ACTIVE" */
export const AddressDtoStatusEnum = {
  ACTIVE: 'ACTIVE',
  DISABLED: 'DISABLED',
} as const;
export type AddressDtoStatusEnum = (typeof AddressDtoStatusEnum)[keyof typeof AddressDtoStatusEnum];

/** A new account gets this role, and a stored one must have it. */
export const BulkAddressDtoRoleEnum = {
  CUSTOMER: 'CUSTOMER',
  HOUSE: 'HOUSE',
  GAS: 'GAS',
} as const;
export type BulkAddressDtoRoleEnum = (typeof BulkAddressDtoRoleEnum)[keyof typeof BulkAddressDtoRoleEnum];

export const UpdateAddressDtoStatusEnum = {
  ACTIVE: 'ACTIVE',
  DISABLED: 'DISABLED',
} as const;
export type UpdateAddressDtoStatusEnum =
  (typeof UpdateAddressDtoStatusEnum)[keyof typeof UpdateAddressDtoStatusEnum];

/** @example "ADDRESS_FROM_BLOCK" */
export const UnreadDtoReasonEnum = {
  ADDRESS_FROM_BLOCK: 'ADDRESS_FROM_BLOCK',
  ADDRESS_ENABLED: 'ADDRESS_ENABLED',
  ASSET_FROM_BLOCK: 'ASSET_FROM_BLOCK',
  ASSET_ENABLED: 'ASSET_ENABLED',
  CATCH_UP_DEFERRED: 'CATCH_UP_DEFERRED',
  BEFORE_UPGRADE: 'BEFORE_UPGRADE',
} as const;
export type UnreadDtoReasonEnum = (typeof UnreadDtoReasonEnum)[keyof typeof UnreadDtoReasonEnum];

/**
 * Whether its blocks are read, its reports are fetched, or its transfers are pushed.
 * @example "blocks"
 */
export const ChainDtoSourceEnum = {
  Blocks: 'blocks',
  Reports: 'reports',
  Pushed: 'pushed',
} as const;
export type ChainDtoSourceEnum = (typeof ChainDtoSourceEnum)[keyof typeof ChainDtoSourceEnum];

export const ChainDtoFinalityEnum = {
  Safe: 'safe',
  Finalized: 'finalized',
} as const;
export type ChainDtoFinalityEnum = (typeof ChainDtoFinalityEnum)[keyof typeof ChainDtoFinalityEnum];

/** @example "STARTING" */
export const ChainDtoStatusEnum = {
  STARTING: 'STARTING',
  UP: 'UP',
  DOWN: 'DOWN',
  HALTED: 'HALTED',
} as const;
export type ChainDtoStatusEnum = (typeof ChainDtoStatusEnum)[keyof typeof ChainDtoStatusEnum];

/** @example "ADDRESS" */
export const RunDtoTargetTypeEnum = {
  ADDRESS: 'ADDRESS',
  ACCOUNT: 'ACCOUNT',
  CHAIN: 'CHAIN',
} as const;
export type RunDtoTargetTypeEnum = (typeof RunDtoTargetTypeEnum)[keyof typeof RunDtoTargetTypeEnum];

/** @example "REQUESTED" */
export const RunDtoPurposeEnum = {
  REQUESTED: 'REQUESTED',
  CATCH_UP: 'CATCH_UP',
  SCHEDULED: 'SCHEDULED',
} as const;
export type RunDtoPurposeEnum = (typeof RunDtoPurposeEnum)[keyof typeof RunDtoPurposeEnum];

/** @example "QUEUED" */
export const RunDtoStatusEnum = {
  QUEUED: 'QUEUED',
  RUNNING: 'RUNNING',
  SUCCEEDED: 'SUCCEEDED',
  FAILED: 'FAILED',
  CANCELLED: 'CANCELLED',
} as const;
export type RunDtoStatusEnum = (typeof RunDtoStatusEnum)[keyof typeof RunDtoStatusEnum];

/** @example "CONTINUATION" */
export const RunDtoLastRequeueReasonEnum = {
  CONTINUATION: 'CONTINUATION',
  ADDRESS_RETRY: 'ADDRESS_RETRY',
  LEASE_BUSY: 'LEASE_BUSY',
  PROVIDER_BUSY: 'PROVIDER_BUSY',
  INTERRUPTED: 'INTERRUPTED',
  FAILURE: 'FAILURE',
} as const;
export type RunDtoLastRequeueReasonEnum =
  (typeof RunDtoLastRequeueReasonEnum)[keyof typeof RunDtoLastRequeueReasonEnum];

/** @example "PENDING" */
export const RunAddressDtoStatusEnum = {
  PENDING: 'PENDING',
  WAITING: 'WAITING',
  SYNCED: 'SYNCED',
  FAILED: 'FAILED',
  SKIPPED: 'SKIPPED',
} as const;
export type RunAddressDtoStatusEnum = (typeof RunAddressDtoStatusEnum)[keyof typeof RunAddressDtoStatusEnum];

/** @example "REQUESTED" */
export const ReconciliationDtoTriggerEnum = {
  REQUESTED: 'REQUESTED',
  SCHEDULED: 'SCHEDULED',
} as const;
export type ReconciliationDtoTriggerEnum =
  (typeof ReconciliationDtoTriggerEnum)[keyof typeof ReconciliationDtoTriggerEnum];

/** @example "MATCHED" */
export const ReconciliationDtoStatusEnum = {
  QUEUED: 'QUEUED',
  RUNNING: 'RUNNING',
  MATCHED: 'MATCHED',
  DIFFERS: 'DIFFERS',
  FAILED: 'FAILED',
} as const;
export type ReconciliationDtoStatusEnum =
  (typeof ReconciliationDtoStatusEnum)[keyof typeof ReconciliationDtoStatusEnum];

/**
 * Until it is confirmed and announced, what it would be by what is known so far.
 * @example "DEPOSIT"
 */
export const MovementDtoPurposeEnum = {
  DEPOSIT: 'DEPOSIT',
  WITHDRAWAL: 'WITHDRAWAL',
  SWEEP: 'SWEEP',
  GAS_TOP_UP: 'GAS_TOP_UP',
  INTERNAL: 'INTERNAL',
  OTHER: 'OTHER',
} as const;
export type MovementDtoPurposeEnum = (typeof MovementDtoPurposeEnum)[keyof typeof MovementDtoPurposeEnum];

/** @example "PENDING" */
export const MovementDtoDepositStatusEnum = {
  PENDING: 'PENDING',
  NEEDS_REVIEW: 'NEEDS_REVIEW',
  CREDITED: 'CREDITED',
  REJECTED: 'REJECTED',
  DROPPED: 'DROPPED',
  REVERSED: 'REVERSED',
} as const;
export type MovementDtoDepositStatusEnum =
  (typeof MovementDtoDepositStatusEnum)[keyof typeof MovementDtoDepositStatusEnum];

/**
 * Why its deposit went, or would go, to review.
 * @example "SCREENING"
 */
export const MovementDtoReviewReasonEnum = {
  OWN_FUNDS: 'OWN_FUNDS',
  MAYBE_GAS: 'MAYBE_GAS',
  NO_CUSTOMER: 'NO_CUSTOMER',
  SCREENING: 'SCREENING',
} as const;
export type MovementDtoReviewReasonEnum =
  (typeof MovementDtoReviewReasonEnum)[keyof typeof MovementDtoReviewReasonEnum];

/** @example "AWAITING_CONFIRMATIONS" */
export const MovementDtoVerdictEnum = {
  ANNOUNCED: 'ANNOUNCED',
  AWAITING_CONFIRMATIONS: 'AWAITING_CONFIRMATIONS',
  DISPUTED: 'DISPUTED',
  NOT_READ_YET: 'NOT_READ_YET',
  BEFORE_FROM_BLOCK: 'BEFORE_FROM_BLOCK',
  ADDRESS_DISABLED: 'ADDRESS_DISABLED',
  ADDRESS_NOT_REGISTERED: 'ADDRESS_NOT_REGISTERED',
  REGISTERED_ON_OTHER_CHAIN: 'REGISTERED_ON_OTHER_CHAIN',
  ASSET_NOT_LISTED: 'ASSET_NOT_LISTED',
  ASSET_NOT_WATCHED: 'ASSET_NOT_WATCHED',
  BELOW_MINIMUM: 'BELOW_MINIMUM',
  ZERO_AMOUNT: 'ZERO_AMOUNT',
  NOT_CREDITABLE: 'NOT_CREDITABLE',
  MISSED: 'MISSED',
} as const;
export type MovementDtoVerdictEnum = (typeof MovementDtoVerdictEnum)[keyof typeof MovementDtoVerdictEnum];

/** @example "MINED" */
export const ExplanationDtoStateEnum = {
  UNKNOWN: 'UNKNOWN',
  PENDING: 'PENDING',
  FAILED: 'FAILED',
  MINED: 'MINED',
  UNAVAILABLE: 'UNAVAILABLE',
} as const;
export type ExplanationDtoStateEnum = (typeof ExplanationDtoStateEnum)[keyof typeof ExplanationDtoStateEnum];

/** @example "PENDING" */
export const WatchDtoStatusEnum = {
  PENDING: 'PENDING',
  INCLUDED: 'INCLUDED',
  CONFIRMED: 'CONFIRMED',
  FAILED: 'FAILED',
  REPLACED: 'REPLACED',
  EXPIRED: 'EXPIRED',
} as const;
export type WatchDtoStatusEnum = (typeof WatchDtoStatusEnum)[keyof typeof WatchDtoStatusEnum];

/**
 * `VOID` if this hash never pays it.
 * @example "OPEN"
 */
export const WithdrawalAttemptDtoResultEnum = {
  OPEN: 'OPEN',
  PAID: 'PAID',
  VOID: 'VOID',
  OTHER_AMOUNT: 'OTHER_AMOUNT',
  UNKNOWN: 'UNKNOWN',
} as const;
export type WithdrawalAttemptDtoResultEnum =
  (typeof WithdrawalAttemptDtoResultEnum)[keyof typeof WithdrawalAttemptDtoResultEnum];

/** @example "PENDING" */
export const WithdrawalDtoStatusEnum = {
  PENDING: 'PENDING',
  PAID: 'PAID',
  UNPAID: 'UNPAID',
  NEEDS_REVIEW: 'NEEDS_REVIEW',
} as const;
export type WithdrawalDtoStatusEnum = (typeof WithdrawalDtoStatusEnum)[keyof typeof WithdrawalDtoStatusEnum];

/** @example null */
export const WithdrawalDtoReasonEnum = {
  UNKNOWN_OUTCOME: 'UNKNOWN_OUTCOME',
  OTHER_AMOUNT: 'OTHER_AMOUNT',
  UNCLAIMED_PAYMENT: 'UNCLAIMED_PAYMENT',
  PAID_TWICE: 'PAID_TWICE',
} as const;
export type WithdrawalDtoReasonEnum = (typeof WithdrawalDtoReasonEnum)[keyof typeof WithdrawalDtoReasonEnum];

/** @example "CREDITED" */
export const DepositDtoStatusEnum = {
  PENDING: 'PENDING',
  NEEDS_REVIEW: 'NEEDS_REVIEW',
  CREDITED: 'CREDITED',
  REJECTED: 'REJECTED',
  DROPPED: 'DROPPED',
  REVERSED: 'REVERSED',
} as const;
export type DepositDtoStatusEnum = (typeof DepositDtoStatusEnum)[keyof typeof DepositDtoStatusEnum];

/**
 * Why it went to review, if it did.
 * @example "SCREENING"
 */
export const DepositDtoReasonEnum = {
  OWN_FUNDS: 'OWN_FUNDS',
  MAYBE_GAS: 'MAYBE_GAS',
  NO_CUSTOMER: 'NO_CUSTOMER',
  SCREENING: 'SCREENING',
} as const;
export type DepositDtoReasonEnum = (typeof DepositDtoReasonEnum)[keyof typeof DepositDtoReasonEnum];

export const CreateWebhookDtoEventTypesEnum = {
  TransferSeen: 'transfer.seen',
  TransferConfirmed: 'transfer.confirmed',
  TransferReverted: 'transfer.reverted',
  DepositPending: 'deposit.pending',
  DepositNeedsReview: 'deposit.needs_review',
  DepositCredited: 'deposit.credited',
  DepositRejected: 'deposit.rejected',
  DepositDropped: 'deposit.dropped',
  DepositReversed: 'deposit.reversed',
  TransactionPending: 'transaction.pending',
  TransactionIncluded: 'transaction.included',
  TransactionConfirmed: 'transaction.confirmed',
  TransactionFailed: 'transaction.failed',
  TransactionReplaced: 'transaction.replaced',
  TransactionExpired: 'transaction.expired',
  WithdrawalPending: 'withdrawal.pending',
  WithdrawalPaid: 'withdrawal.paid',
  WithdrawalUnpaid: 'withdrawal.unpaid',
  WithdrawalNeedsReview: 'withdrawal.needs_review',
  SyncRunSucceeded: 'sync_run.succeeded',
  SyncRunFailed: 'sync_run.failed',
  ChainHalted: 'chain.halted',
  ChainGap: 'chain.gap',
  ChainDispute: 'chain.dispute',
  ReconciliationMatched: 'reconciliation.matched',
  ReconciliationDiffers: 'reconciliation.differs',
  Transfer: 'transfer.*',
  Deposit: 'deposit.*',
  Transaction: 'transaction.*',
  Withdrawal: 'withdrawal.*',
  SyncRun: 'sync_run.*',
  Chain: 'chain.*',
  Reconciliation: 'reconciliation.*',
} as const;
export type CreateWebhookDtoEventTypesEnum =
  (typeof CreateWebhookDtoEventTypesEnum)[keyof typeof CreateWebhookDtoEventTypesEnum];

/**
 * `GONE` after an answer of 410.
 * @example "MANUAL"
 */
export const WebhookWithSecretDtoDisabledReasonEnum = {
  MANUAL: 'MANUAL',
  GONE: 'GONE',
} as const;
export type WebhookWithSecretDtoDisabledReasonEnum =
  (typeof WebhookWithSecretDtoDisabledReasonEnum)[keyof typeof WebhookWithSecretDtoDisabledReasonEnum];

/**
 * `GONE` after an answer of 410.
 * @example "MANUAL"
 */
export const WebhookDtoDisabledReasonEnum = {
  MANUAL: 'MANUAL',
  GONE: 'GONE',
} as const;
export type WebhookDtoDisabledReasonEnum =
  (typeof WebhookDtoDisabledReasonEnum)[keyof typeof WebhookDtoDisabledReasonEnum];

export const UpdateWebhookDtoEventTypesEnum = {
  TransferSeen: 'transfer.seen',
  TransferConfirmed: 'transfer.confirmed',
  TransferReverted: 'transfer.reverted',
  DepositPending: 'deposit.pending',
  DepositNeedsReview: 'deposit.needs_review',
  DepositCredited: 'deposit.credited',
  DepositRejected: 'deposit.rejected',
  DepositDropped: 'deposit.dropped',
  DepositReversed: 'deposit.reversed',
  TransactionPending: 'transaction.pending',
  TransactionIncluded: 'transaction.included',
  TransactionConfirmed: 'transaction.confirmed',
  TransactionFailed: 'transaction.failed',
  TransactionReplaced: 'transaction.replaced',
  TransactionExpired: 'transaction.expired',
  WithdrawalPending: 'withdrawal.pending',
  WithdrawalPaid: 'withdrawal.paid',
  WithdrawalUnpaid: 'withdrawal.unpaid',
  WithdrawalNeedsReview: 'withdrawal.needs_review',
  SyncRunSucceeded: 'sync_run.succeeded',
  SyncRunFailed: 'sync_run.failed',
  ChainHalted: 'chain.halted',
  ChainGap: 'chain.gap',
  ChainDispute: 'chain.dispute',
  ReconciliationMatched: 'reconciliation.matched',
  ReconciliationDiffers: 'reconciliation.differs',
  Transfer: 'transfer.*',
  Deposit: 'deposit.*',
  Transaction: 'transaction.*',
  Withdrawal: 'withdrawal.*',
  SyncRun: 'sync_run.*',
  Chain: 'chain.*',
  Reconciliation: 'reconciliation.*',
} as const;
export type UpdateWebhookDtoEventTypesEnum =
  (typeof UpdateWebhookDtoEventTypesEnum)[keyof typeof UpdateWebhookDtoEventTypesEnum];

/** @example "transfer.seen" */
export const DeliveryDtoEventTypeEnum = {
  TransferSeen: 'transfer.seen',
  TransferConfirmed: 'transfer.confirmed',
  TransferReverted: 'transfer.reverted',
  DepositPending: 'deposit.pending',
  DepositNeedsReview: 'deposit.needs_review',
  DepositCredited: 'deposit.credited',
  DepositRejected: 'deposit.rejected',
  DepositDropped: 'deposit.dropped',
  DepositReversed: 'deposit.reversed',
  TransactionPending: 'transaction.pending',
  TransactionIncluded: 'transaction.included',
  TransactionConfirmed: 'transaction.confirmed',
  TransactionFailed: 'transaction.failed',
  TransactionReplaced: 'transaction.replaced',
  TransactionExpired: 'transaction.expired',
  WithdrawalPending: 'withdrawal.pending',
  WithdrawalPaid: 'withdrawal.paid',
  WithdrawalUnpaid: 'withdrawal.unpaid',
  WithdrawalNeedsReview: 'withdrawal.needs_review',
  SyncRunSucceeded: 'sync_run.succeeded',
  SyncRunFailed: 'sync_run.failed',
  ChainHalted: 'chain.halted',
  ChainGap: 'chain.gap',
  ChainDispute: 'chain.dispute',
  ReconciliationMatched: 'reconciliation.matched',
  ReconciliationDiffers: 'reconciliation.differs',
} as const;
export type DeliveryDtoEventTypeEnum =
  (typeof DeliveryDtoEventTypeEnum)[keyof typeof DeliveryDtoEventTypeEnum];

/** @example "PENDING" */
export const DeliveryDtoStatusEnum = {
  PENDING: 'PENDING',
  DELIVERED: 'DELIVERED',
  DEAD: 'DEAD',
} as const;
export type DeliveryDtoStatusEnum = (typeof DeliveryDtoStatusEnum)[keyof typeof DeliveryDtoStatusEnum];

/** @example "id" */
export const TransferDtoMemoTypeEnum = {
  Id: 'id',
  Text: 'text',
  Bytes: 'bytes',
} as const;
export type TransferDtoMemoTypeEnum = (typeof TransferDtoMemoTypeEnum)[keyof typeof TransferDtoMemoTypeEnum];

/** @example "INBOUND" */
export const TransferDtoDirectionEnum = {
  INBOUND: 'INBOUND',
  OUTBOUND: 'OUTBOUND',
  SELF: 'SELF',
} as const;
export type TransferDtoDirectionEnum =
  (typeof TransferDtoDirectionEnum)[keyof typeof TransferDtoDirectionEnum];

/** @example "SEEN" */
export const TransferDtoStatusEnum = {
  SEEN: 'SEEN',
  CONFIRMED: 'CONFIRMED',
  REVERTED: 'REVERTED',
} as const;
export type TransferDtoStatusEnum = (typeof TransferDtoStatusEnum)[keyof typeof TransferDtoStatusEnum];

/**
 * Why it is still `SEEN` although its block is final.
 * @example "DISPUTED"
 */
export const TransferDtoHoldEnum = {
  DISPUTED: 'DISPUTED',
  AWAITING_QUORUM: 'AWAITING_QUORUM',
  AWAITING_CONFIRMATIONS: 'AWAITING_CONFIRMATIONS',
  AWAITING_BALANCE: 'AWAITING_BALANCE',
} as const;
export type TransferDtoHoldEnum = (typeof TransferDtoHoldEnum)[keyof typeof TransferDtoHoldEnum];

/** @example "REORG" */
export const TransferDtoRevertReasonEnum = {
  REORG: 'REORG',
  NOT_ON_CHAIN: 'NOT_ON_CHAIN',
  REPORTED: 'REPORTED',
  REJECTED: 'REJECTED',
} as const;
export type TransferDtoRevertReasonEnum =
  (typeof TransferDtoRevertReasonEnum)[keyof typeof TransferDtoRevertReasonEnum];

/**
 * Fixed when it is announced as confirmed. Null until then, and if deposits had not been started.
 * @example "DEPOSIT"
 */
export const TransferDtoPurposeEnum = {
  DEPOSIT: 'DEPOSIT',
  WITHDRAWAL: 'WITHDRAWAL',
  SWEEP: 'SWEEP',
  GAS_TOP_UP: 'GAS_TOP_UP',
  INTERNAL: 'INTERNAL',
  OTHER: 'OTHER',
} as const;
export type TransferDtoPurposeEnum = (typeof TransferDtoPurposeEnum)[keyof typeof TransferDtoPurposeEnum];

/** @example "CONTRADICTS" */
export const EndpointAnswerDtoAnswerEnum = {
  AGREES: 'AGREES',
  CONTRADICTS: 'CONTRADICTS',
  NONE: 'NONE',
} as const;
export type EndpointAnswerDtoAnswerEnum =
  (typeof EndpointAnswerDtoAnswerEnum)[keyof typeof EndpointAnswerDtoAnswerEnum];

/**
 * Whether endpoints differ on the transaction, or the address's balance denies the payment.
 * @example "TRANSACTION"
 */
export const DisputeDtoEvidenceEnum = {
  TRANSACTION: 'TRANSACTION',
  BALANCE: 'BALANCE',
} as const;
export type DisputeDtoEvidenceEnum = (typeof DisputeDtoEvidenceEnum)[keyof typeof DisputeDtoEvidenceEnum];

/** Whether the payment happened. */
export const SettleDtoStatusEnum = {
  CONFIRMED: 'CONFIRMED',
  REVERTED: 'REVERTED',
} as const;
export type SettleDtoStatusEnum = (typeof SettleDtoStatusEnum)[keyof typeof SettleDtoStatusEnum];

/** @example "INBOUND" */
export const ObservedEventDtoDirectionEnum = {
  INBOUND: 'INBOUND',
  OUTBOUND: 'OUTBOUND',
  SELF: 'SELF',
} as const;
export type ObservedEventDtoDirectionEnum =
  (typeof ObservedEventDtoDirectionEnum)[keyof typeof ObservedEventDtoDirectionEnum];

/** @example "SEEN" */
export const ObservedEventDtoStatusEnum = {
  SEEN: 'SEEN',
  CONFIRMED: 'CONFIRMED',
  REVERTED: 'REVERTED',
} as const;
export type ObservedEventDtoStatusEnum =
  (typeof ObservedEventDtoStatusEnum)[keyof typeof ObservedEventDtoStatusEnum];

/** @example "CREATED" */
export const ObservedEventResultDtoResultEnum = {
  CREATED: 'CREATED',
  UPDATED: 'UPDATED',
  NO_CHANGE: 'NO_CHANGE',
} as const;
export type ObservedEventResultDtoResultEnum =
  (typeof ObservedEventResultDtoResultEnum)[keyof typeof ObservedEventResultDtoResultEnum];

/** @example "SEEN" */
export const ObservedEventResultDtoStatusEnum = {
  SEEN: 'SEEN',
  CONFIRMED: 'CONFIRMED',
  REVERTED: 'REVERTED',
} as const;
export type ObservedEventResultDtoStatusEnum =
  (typeof ObservedEventResultDtoStatusEnum)[keyof typeof ObservedEventResultDtoStatusEnum];

export const AccountsControllerListParamsRoleEnum = {
  CUSTOMER: 'CUSTOMER',
  HOUSE: 'HOUSE',
  GAS: 'GAS',
} as const;
export type AccountsControllerListParamsRoleEnum =
  (typeof AccountsControllerListParamsRoleEnum)[keyof typeof AccountsControllerListParamsRoleEnum];

export const AddressesControllerSearchParamsStatusEnum = {
  ACTIVE: 'ACTIVE',
  DISABLED: 'DISABLED',
} as const;
export type AddressesControllerSearchParamsStatusEnum =
  (typeof AddressesControllerSearchParamsStatusEnum)[keyof typeof AddressesControllerSearchParamsStatusEnum];

export const AddressesControllerExportParamsStatusEnum = {
  ACTIVE: 'ACTIVE',
  DISABLED: 'DISABLED',
} as const;
export type AddressesControllerExportParamsStatusEnum =
  (typeof AddressesControllerExportParamsStatusEnum)[keyof typeof AddressesControllerExportParamsStatusEnum];

export const SyncRunsControllerListParamsStatusEnum = {
  QUEUED: 'QUEUED',
  RUNNING: 'RUNNING',
  SUCCEEDED: 'SUCCEEDED',
  FAILED: 'FAILED',
  CANCELLED: 'CANCELLED',
} as const;
export type SyncRunsControllerListParamsStatusEnum =
  (typeof SyncRunsControllerListParamsStatusEnum)[keyof typeof SyncRunsControllerListParamsStatusEnum];

export const SyncRunsControllerListParamsTargetTypeEnum = {
  ADDRESS: 'ADDRESS',
  ACCOUNT: 'ACCOUNT',
  CHAIN: 'CHAIN',
} as const;
export type SyncRunsControllerListParamsTargetTypeEnum =
  (typeof SyncRunsControllerListParamsTargetTypeEnum)[keyof typeof SyncRunsControllerListParamsTargetTypeEnum];

export const SyncRunsControllerListParamsPurposeEnum = {
  REQUESTED: 'REQUESTED',
  CATCH_UP: 'CATCH_UP',
  SCHEDULED: 'SCHEDULED',
} as const;
export type SyncRunsControllerListParamsPurposeEnum =
  (typeof SyncRunsControllerListParamsPurposeEnum)[keyof typeof SyncRunsControllerListParamsPurposeEnum];

export const SyncRunsControllerAddressesParamsStatusEnum = {
  PENDING: 'PENDING',
  WAITING: 'WAITING',
  SYNCED: 'SYNCED',
  FAILED: 'FAILED',
  SKIPPED: 'SKIPPED',
} as const;
export type SyncRunsControllerAddressesParamsStatusEnum =
  (typeof SyncRunsControllerAddressesParamsStatusEnum)[keyof typeof SyncRunsControllerAddressesParamsStatusEnum];

export const ReconciliationsControllerListParamsStatusEnum = {
  QUEUED: 'QUEUED',
  RUNNING: 'RUNNING',
  MATCHED: 'MATCHED',
  DIFFERS: 'DIFFERS',
  FAILED: 'FAILED',
} as const;
export type ReconciliationsControllerListParamsStatusEnum =
  (typeof ReconciliationsControllerListParamsStatusEnum)[keyof typeof ReconciliationsControllerListParamsStatusEnum];

export const WatchesControllerListParamsStatusEnum = {
  PENDING: 'PENDING',
  INCLUDED: 'INCLUDED',
  CONFIRMED: 'CONFIRMED',
  FAILED: 'FAILED',
  REPLACED: 'REPLACED',
  EXPIRED: 'EXPIRED',
} as const;
export type WatchesControllerListParamsStatusEnum =
  (typeof WatchesControllerListParamsStatusEnum)[keyof typeof WatchesControllerListParamsStatusEnum];

export const WithdrawalsControllerListParamsStatusEnum = {
  PENDING: 'PENDING',
  PAID: 'PAID',
  UNPAID: 'UNPAID',
  NEEDS_REVIEW: 'NEEDS_REVIEW',
} as const;
export type WithdrawalsControllerListParamsStatusEnum =
  (typeof WithdrawalsControllerListParamsStatusEnum)[keyof typeof WithdrawalsControllerListParamsStatusEnum];

export const WithdrawalsControllerExportParamsStatusEnum = {
  PENDING: 'PENDING',
  PAID: 'PAID',
  UNPAID: 'UNPAID',
  NEEDS_REVIEW: 'NEEDS_REVIEW',
} as const;
export type WithdrawalsControllerExportParamsStatusEnum =
  (typeof WithdrawalsControllerExportParamsStatusEnum)[keyof typeof WithdrawalsControllerExportParamsStatusEnum];

export const DepositsControllerListParamsStatusEnum = {
  PENDING: 'PENDING',
  NEEDS_REVIEW: 'NEEDS_REVIEW',
  CREDITED: 'CREDITED',
  REJECTED: 'REJECTED',
  DROPPED: 'DROPPED',
  REVERSED: 'REVERSED',
} as const;
export type DepositsControllerListParamsStatusEnum =
  (typeof DepositsControllerListParamsStatusEnum)[keyof typeof DepositsControllerListParamsStatusEnum];

export const DepositsControllerListParamsReasonEnum = {
  OWN_FUNDS: 'OWN_FUNDS',
  MAYBE_GAS: 'MAYBE_GAS',
  NO_CUSTOMER: 'NO_CUSTOMER',
  SCREENING: 'SCREENING',
} as const;
export type DepositsControllerListParamsReasonEnum =
  (typeof DepositsControllerListParamsReasonEnum)[keyof typeof DepositsControllerListParamsReasonEnum];

export const DepositsControllerExportParamsStatusEnum = {
  PENDING: 'PENDING',
  NEEDS_REVIEW: 'NEEDS_REVIEW',
  CREDITED: 'CREDITED',
  REJECTED: 'REJECTED',
  DROPPED: 'DROPPED',
  REVERSED: 'REVERSED',
} as const;
export type DepositsControllerExportParamsStatusEnum =
  (typeof DepositsControllerExportParamsStatusEnum)[keyof typeof DepositsControllerExportParamsStatusEnum];

export const DepositsControllerExportParamsReasonEnum = {
  OWN_FUNDS: 'OWN_FUNDS',
  MAYBE_GAS: 'MAYBE_GAS',
  NO_CUSTOMER: 'NO_CUSTOMER',
  SCREENING: 'SCREENING',
} as const;
export type DepositsControllerExportParamsReasonEnum =
  (typeof DepositsControllerExportParamsReasonEnum)[keyof typeof DepositsControllerExportParamsReasonEnum];

export const DeliveriesControllerOfWebhookParamsStatusEnum = {
  PENDING: 'PENDING',
  DELIVERED: 'DELIVERED',
  DEAD: 'DEAD',
} as const;
export type DeliveriesControllerOfWebhookParamsStatusEnum =
  (typeof DeliveriesControllerOfWebhookParamsStatusEnum)[keyof typeof DeliveriesControllerOfWebhookParamsStatusEnum];

export const DeliveriesControllerListParamsStatusEnum = {
  PENDING: 'PENDING',
  DELIVERED: 'DELIVERED',
  DEAD: 'DEAD',
} as const;
export type DeliveriesControllerListParamsStatusEnum =
  (typeof DeliveriesControllerListParamsStatusEnum)[keyof typeof DeliveriesControllerListParamsStatusEnum];

export const TransfersControllerListParamsStatusEnum = {
  SEEN: 'SEEN',
  CONFIRMED: 'CONFIRMED',
  REVERTED: 'REVERTED',
} as const;
export type TransfersControllerListParamsStatusEnum =
  (typeof TransfersControllerListParamsStatusEnum)[keyof typeof TransfersControllerListParamsStatusEnum];

export const TransfersControllerListParamsDirectionEnum = {
  INBOUND: 'INBOUND',
  OUTBOUND: 'OUTBOUND',
  SELF: 'SELF',
} as const;
export type TransfersControllerListParamsDirectionEnum =
  (typeof TransfersControllerListParamsDirectionEnum)[keyof typeof TransfersControllerListParamsDirectionEnum];

export const TransfersControllerListParamsHoldEnum = {
  DISPUTED: 'DISPUTED',
  AWAITING_QUORUM: 'AWAITING_QUORUM',
  AWAITING_CONFIRMATIONS: 'AWAITING_CONFIRMATIONS',
  AWAITING_BALANCE: 'AWAITING_BALANCE',
} as const;
export type TransfersControllerListParamsHoldEnum =
  (typeof TransfersControllerListParamsHoldEnum)[keyof typeof TransfersControllerListParamsHoldEnum];

export const TransfersControllerListParamsPurposeEnum = {
  DEPOSIT: 'DEPOSIT',
  WITHDRAWAL: 'WITHDRAWAL',
  SWEEP: 'SWEEP',
  GAS_TOP_UP: 'GAS_TOP_UP',
  INTERNAL: 'INTERNAL',
  OTHER: 'OTHER',
} as const;
export type TransfersControllerListParamsPurposeEnum =
  (typeof TransfersControllerListParamsPurposeEnum)[keyof typeof TransfersControllerListParamsPurposeEnum];

export const TransfersControllerExportParamsStatusEnum = {
  SEEN: 'SEEN',
  CONFIRMED: 'CONFIRMED',
  REVERTED: 'REVERTED',
} as const;
export type TransfersControllerExportParamsStatusEnum =
  (typeof TransfersControllerExportParamsStatusEnum)[keyof typeof TransfersControllerExportParamsStatusEnum];

export const TransfersControllerExportParamsDirectionEnum = {
  INBOUND: 'INBOUND',
  OUTBOUND: 'OUTBOUND',
  SELF: 'SELF',
} as const;
export type TransfersControllerExportParamsDirectionEnum =
  (typeof TransfersControllerExportParamsDirectionEnum)[keyof typeof TransfersControllerExportParamsDirectionEnum];

export const TransfersControllerExportParamsHoldEnum = {
  DISPUTED: 'DISPUTED',
  AWAITING_QUORUM: 'AWAITING_QUORUM',
  AWAITING_CONFIRMATIONS: 'AWAITING_CONFIRMATIONS',
  AWAITING_BALANCE: 'AWAITING_BALANCE',
} as const;
export type TransfersControllerExportParamsHoldEnum =
  (typeof TransfersControllerExportParamsHoldEnum)[keyof typeof TransfersControllerExportParamsHoldEnum];

export const TransfersControllerExportParamsPurposeEnum = {
  DEPOSIT: 'DEPOSIT',
  WITHDRAWAL: 'WITHDRAWAL',
  SWEEP: 'SWEEP',
  GAS_TOP_UP: 'GAS_TOP_UP',
  INTERNAL: 'INTERNAL',
  OTHER: 'OTHER',
} as const;
export type TransfersControllerExportParamsPurposeEnum =
  (typeof TransfersControllerExportParamsPurposeEnum)[keyof typeof TransfersControllerExportParamsPurposeEnum];
