import {
  type Chain,
  confirmationsForAmount,
  cursorsOf,
  type Entry,
  isFollowed,
  isListed,
} from '../../domain';
import { type Owner, takesAssetAt } from '../accounts';
import { firstAnnouncedBlock, flagsOf, isAnnounced, type TransferRow } from '../ledger';
import type { Finding } from './explanation';

const UNLESS_SETTLED = 'so recover this transaction unless it was credited some other way';
const IF_RECOVERED = 'so recover this transaction if it should be credited';

/** What else is known of an entry that has no stored transfer. */
interface Circumstances {
  owner: Owner | undefined;
  /** The other chains on which the entry's address is registered. */
  otherChainIds: string[];
  /** The entry's block is unread or a gap, for its address and asset. */
  isUnread: boolean;
  /** An admin gave the entry's block up, or the block is from before an upgrade. */
  mayBeSettled: boolean;
  /** The entry was stored, and then reverted because most endpoints or an admin denied it. */
  wasDenied: boolean;
}

export function findingOfRow(row: TransferRow, chain: Chain): Finding {
  if (row.hold === 'DISPUTED')
    return {
      verdict: 'DISPUTED',
      advice: "Endpoints disagree about it, or its address's balance denies it, so see GET /disputes.",
    };
  if (!isFollowed(chain.config) && !isAnnounced(row)) return unrecoverable(row);
  if (row.historical)
    return { verdict: 'BEFORE_FROM_BLOCK', advice: `It is stored as historical, ${UNLESS_SETTLED}.` };
  if (row.belowMinimum) return belowMinimum();
  if (row.status === 'CONFIRMED')
    return {
      verdict: 'ANNOUNCED',
      advice:
        'It was announced as confirmed, so look for this transfer in your own system and in the webhook deliveries.',
    };
  return { verdict: 'AWAITING_CONFIRMATIONS', advice: adviceWhileSeen(row, chain) };
}

/** Whether a payment has a memo, and is its bare address's all the same. */
export function fallsToBareAddress({ direction, memo }: Entry, owner: Owner | undefined): boolean {
  return direction === 'INBOUND' && memo !== null && owner?.memo === '';
}

export function findingOfEntry(entry: Entry, chain: Chain, circumstances: Circumstances): Finding {
  const { verdict, advice } = firstReason(entry, chain, circumstances);
  const { owner } = circumstances;
  if (entry.memo !== null && !owner)
    return {
      verdict,
      advice: `${advice} Register it without a memo for an account of your own, and then the memo for its customer.`,
    };
  if (fallsToBareAddress(entry, owner))
    return {
      verdict,
      advice: `${advice} Its memo is not registered for this asset, so if the memo is a customer's, register it first.`,
    };
  return { verdict, advice };
}

/** Tries the reasons in the order in which ingestion meets them. */
function firstReason(
  entry: Entry,
  chain: Chain,
  { owner, otherChainIds, isUnread, mayBeSettled, wasDenied }: Circumstances,
): Finding {
  const { asset, amount, blockHeight } = entry;
  if (!owner && otherChainIds.length > 0) {
    const advice = `The address is registered on ${otherChainIds.join(' and ')} only, so register it on ${chain.id} and recover this transaction.`;
    return { verdict: 'REGISTERED_ON_OTHER_CHAIN', advice };
  }
  if (!owner) {
    const advice =
      'The address is not registered, so check it for a typo or, if it is yours, register it and recover this transaction.';
    return { verdict: 'ADDRESS_NOT_REGISTERED', advice };
  }
  if (amount === 0n)
    return { verdict: 'ZERO_AMOUNT', advice: 'Nothing was moved, so there is nothing to credit.' };
  if (!isListed(asset)) {
    const advice =
      'The asset is not listed, so check that it is genuine and, to credit it, list it and recover this transaction.';
    return { verdict: 'ASSET_NOT_LISTED', advice };
  }
  if (entry.uncreditable) return { verdict: 'NOT_CREDITABLE', advice: entry.uncreditable };
  if (!asset.enabled)
    return {
      verdict: 'ASSET_NOT_LISTED',
      advice: `${asset.symbol} is disabled, so enable it, and the blocks that it missed will be read.`,
    };
  if (!owner.active)
    return {
      verdict: 'ADDRESS_DISABLED',
      advice: 'The address is disabled, so enable it, and the blocks that it missed will be read.',
    };
  if (!takesAssetAt(owner, asset, blockHeight))
    return {
      verdict: 'ASSET_NOT_WATCHED',
      advice: `The address does not watch ${asset.symbol}, ${IF_RECOVERED}.`,
    };
  const flags = flagsOf(entry, firstAnnouncedBlock(owner, asset, blockHeight));
  if (flags.historical)
    return {
      verdict: 'BEFORE_FROM_BLOCK',
      advice: `It came before its address or its asset was watched, ${UNLESS_SETTLED}.`,
    };
  if (wasDenied)
    return {
      verdict: 'DISPUTED',
      advice:
        'Most endpoints or an admin have denied it, so do not credit it, although this endpoint shows it.',
    };
  if (blockHeight > cursorsOf(chain).confirmed.height)
    return {
      verdict: 'NOT_READ_YET',
      advice: `Its block has not been read as final yet, so wait, and check ${chain.id} if that takes long.`,
    };
  if (isUnread)
    return {
      verdict: 'NOT_READ_YET',
      advice: `Its block is one of the unread blocks of ${chain.id}, so wait or recover this transaction.`,
    };
  if (flags.belowMinimum) return belowMinimum();
  if (mayBeSettled)
    return {
      verdict: 'MISSED',
      advice: `Its block was dismissed or is from before an upgrade, ${UNLESS_SETTLED}.`,
    };
  return {
    verdict: 'MISSED',
    advice: 'It should have been stored and was not, so recover this transaction and reconcile the chain.',
  };
}

function adviceWhileSeen(
  { hold, assetId, amount, minConfirmations }: TransferRow,
  { assets }: Chain,
): string {
  const asset = assets.find(({ id }) => id === assetId);
  if (hold === 'AWAITING_QUORUM')
    return 'Too few endpoints have verified it yet, so check that all of them are up.';
  if (hold === 'AWAITING_BALANCE')
    return "No endpoint has its address's balance at that block, so add an archive node or have an admin settle it.";
  const forAmount = asset ? confirmationsForAmount(asset, amount) : 0;
  if (minConfirmations !== null && minConfirmations >= forAmount)
    return `It cannot be spent yet, so wait until it has ${minConfirmations} confirmations.`;
  if (hold && asset) return `It is large, so wait until it has ${forAmount} confirmations.`;
  return 'It has been seen, so wait until it is final.';
}

/** Recovering needs a chain that can look the transaction up. */
function unrecoverable({ historical }: TransferRow): Finding {
  if (!historical)
    return {
      verdict: 'BELOW_MINIMUM',
      advice: "It is below the asset's minAmount, so credit it by hand if it should be.",
    };
  return {
    verdict: 'BEFORE_FROM_BLOCK',
    advice:
      'It is stored as historical. Lowering the fromBlock of its address or its asset announces it, with every other transfer from that block on.',
  };
}

function belowMinimum(): Finding {
  return { verdict: 'BELOW_MINIMUM', advice: `It is below the asset's minAmount, ${IF_RECOVERED}.` };
}
