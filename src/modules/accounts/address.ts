export const ADDRESS_STATUSES = ['ACTIVE', 'DISABLED'] as const;
export type AddressStatus = (typeof ADDRESS_STATUSES)[number];

/** An address that is watched for an account, as callers see it. */
export interface Address {
  id: string;
  accountId: string;
  chainId: string;
  address: string;
  memo: string | null;
  /** Null for all of the chain's assets. */
  asset: string | null;
  label: string | null;
  fromBlock: number;
  status: AddressStatus;
  createdAt: Date;
}

/** What makes a registration unique. */
export interface AddressKey {
  chainId: string;
  address: string;
  /** Empty for the bare address: the one without a memo. */
  memo: string;
}

export interface NewAddress extends AddressKey {
  id: string;
  accountId: string;
  assetId: number | null;
  label: string | null;
  fromBlock: number;
  /** When its first automatic sync is due. Null on followed chains, which need none. */
  firstSyncInMs: number | null;
}

/** A registered address, with what is needed to decide whether a transfer is its own. */
export interface Owner extends AddressKey {
  id: string;
  accountId: string;
  /** Null for all of the chain's assets. */
  assetId: number | null;
  fromBlock: number;
  active: boolean;
  /** It was active at its chain's `upgradeHeight`, and nobody has asked for its past since. */
  predatesUpgrade: boolean;
}

export interface BareOwner extends Owner {
  /** Its place in the order of registration. */
  seq: number;
  /** Among it and its memos. */
  lowestFromBlock: number;
}

/** What can be changed after registration. */
export interface AddressSettings {
  label: string | null;
  fromBlock: number;
  /** Null while it is active. Else the first block that has to be read when it is enabled again. */
  disabledFrom: number | null;
  predatesUpgrade: boolean;
}
