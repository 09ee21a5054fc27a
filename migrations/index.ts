import { Ledger1798761600001 } from './1798761600001-ledger';
import { Users1798761600002 } from './1798761600002-users';
import { SyncRuns1798761600003 } from './1798761600003-sync-runs';
import { WatchedTransactions1798761600004 } from './1798761600004-watched-transactions';
import { Webhooks1798761600005 } from './1798761600005-webhooks';
import { StopOlderReleases1798761600006 } from './1798761600006-stop-older-releases';
import { ChainFamilies1798761600007 } from './1798761600007-chain-families';
import { UnreadBlocks1798761600008 } from './1798761600008-unread-blocks';
import { Reports1798761600009 } from './1798761600009-reports';
import { DecodedBlocks1798761600010 } from './1798761600010-decoded-blocks';
import { AssetReorgs1798761600011 } from './1798761600011-asset-reorgs';
import { Verification1798761600012 } from './1798761600012-verification';
import { Withdrawals1798761600013 } from './1798761600013-withdrawals';
import { AddressesByChain1798761600014 } from './1798761600014-addresses-by-chain';
import { ListIndexes1798761600015 } from './1798761600015-list-indexes';
import { DecodedHeaders1798761600016 } from './1798761600016-decoded-headers';
import { Balances1798761600017 } from './1798761600017-balances';
import { Reconciliations1798761600018 } from './1798761600018-reconciliations';
import { Access1798761600019 } from './1798761600019-access';
import { WebhookChores1798761600020 } from './1798761600020-webhook-chores';
import { Corrections1798761600021 } from './1798761600021-corrections';
import { BoundedLocks1798761600022 } from './1798761600022-bounded-locks';
import { MinConfirmations1798761600030 } from './1798761600030-min-confirmations';
import { WatchedInputs1798761600031 } from './1798761600031-watched-inputs';
import { WatchDeadline1798761600032 } from './1798761600032-watch-deadline';
import { Search1798761600033 } from './1798761600033-search';
import { OnePlan1798761600034 } from './1798761600034-one-plan';
import { BalancePlans1798761600035 } from './1798761600035-balance-plans';
import { AddressHeights1798761600036 } from './1798761600036-address-heights';
import { Dialects1798761600037 } from './1798761600037-dialects';
import { BalanceChecks1798761600038 } from './1798761600038-balance-checks';
import { DialectUpgrade1798761600039 } from './1798761600039-dialect-upgrade';
import { ProtocolChanges1798761600040 } from './1798761600040-protocol-changes';
import { Operations1798761600041 } from './1798761600041-operations';
import { ErasableTexts1798761600042 } from './1798761600042-erasable-texts';
import { ConfirmedTime1798761600043 } from './1798761600043-confirmed-time';
import { AccountRoles1798761600044 } from './1798761600044-account-roles';
import { Attempts1798761600045 } from './1798761600045-attempts';
import { Deposits1798761600046 } from './1798761600046-deposits';
import { FoundLater1798761600047 } from './1798761600047-found-later';

export const MIGRATIONS = [
  Ledger1798761600001,
  Users1798761600002,
  SyncRuns1798761600003,
  WatchedTransactions1798761600004,
  Webhooks1798761600005,
  StopOlderReleases1798761600006,
  ChainFamilies1798761600007,
  UnreadBlocks1798761600008,
  Reports1798761600009,
  DecodedBlocks1798761600010,
  AssetReorgs1798761600011,
  Verification1798761600012,
  Withdrawals1798761600013,
  AddressesByChain1798761600014,
  ListIndexes1798761600015,
  DecodedHeaders1798761600016,
  Balances1798761600017,
  Reconciliations1798761600018,
  Access1798761600019,
  WebhookChores1798761600020,
  Corrections1798761600021,
  BoundedLocks1798761600022,
  MinConfirmations1798761600030,
  WatchedInputs1798761600031,
  WatchDeadline1798761600032,
  Search1798761600033,
  OnePlan1798761600034,
  BalancePlans1798761600035,
  AddressHeights1798761600036,
  Dialects1798761600037,
  BalanceChecks1798761600038,
  DialectUpgrade1798761600039,
  ProtocolChanges1798761600040,
  Operations1798761600041,
  ErasableTexts1798761600042,
  ConfirmedTime1798761600043,
  AccountRoles1798761600044,
  Attempts1798761600045,
  Deposits1798761600046,
  FoundLater1798761600047,
];
