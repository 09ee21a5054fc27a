import { counted, type Entry, type Movement, without } from '../../../domain';
import { movementOf } from '../ingestion/match-rows';
import type { Origin } from '../ingestion/origin';
import type { Owners } from '../ingestion/owners';
import type { TransferRow } from '../ingestion/transfer-plan';
import type { TransactionCheck } from './transaction-check';

/** The addresses whose registration `originsIn` needs to know. */
export function partiesOf(check: TransactionCheck): string[] {
  return showsOutflow(check)
    ? [...check.allSenders, ...entriesOf(check).flatMap((entries) => entries.map(({ address }) => address))]
    : check.allSenders;
}

/** Gives the origin of each incoming transfer of a checked transaction. `liveRows` gives all of its transfers. */
export function originsIn(
  check: TransactionCheck,
  owners: Owners,
  liveRows: () => TransferRow[],
): (row: TransferRow) => Origin | null {
  const shown = showsOutflow(check) ? believedAt(owners, check) : [];
  const unstored = shown.length > 0 ? without(shown, liveRows().map(movementOf)) : [];
  const outflows = unstored
    .filter(({ direction }) => direction === 'OUTBOUND')
    .map(({ address, asset, amount, counterparty }) => ({
      address,
      assetId: asset.id,
      amount: String(amount),
      counterparty,
    }));

  return (row) => {
    const origin = sendersOf(row, check);
    // A later check of a held transfer reads no page, and so may show less than the first.
    if (outflows.length > 0) origin.outflows = outflows;
    else if (row.origin?.outflows) origin.outflows = row.origin.outflows;
    if (row.origin?.received) origin.received = row.origin.received;
    else if (unstored.some((each) => isInflowOf(row, each)))
      origin.received = String(
        shown.reduce((sum, each) => sum + (isInflowOf(row, each) ? each.amount : 0n), 0n),
      );
    return Object.keys(origin).length > 0 ? origin : null;
  };
}

function sendersOf(row: TransferRow, check: TransactionCheck): Origin {
  const { address, assetId, counterparty, initiator } = row;
  const answer = check.usualAnswer;
  if (!answer) return signersOf(row, check);
  const origin: Origin = {};
  if (counterparty === null) {
    const payers = answer.payers ? (answer.payers.get(assetId) ?? []) : check.funders;
    if (answer.hasUnnamedFunder) origin.payers = [...payers, null];
    else if (payers.length > 0) origin.payers = payers;
  }
  const isRefund = answer.refunded?.get(assetId)?.includes(address);
  // Whoever sent the transaction, a refund is the address's own doing.
  const senders = isRefund ? [...check.allSenders, address] : check.allSenders;
  const paid = origin.payers && new Set(origin.payers);
  const cosigners = senders.filter((each) => each !== initiator && each !== counterparty && !paid?.has(each));
  if (cosigners.length > 0) origin.cosigners = cosigners;
  if (isRefund && answer.refundedRent?.includes(address)) origin.isRent = true;
  return origin;
}

/** A later check may come when no endpoint keeps the transaction any more, so what an earlier one has shown stays. */
function signersOf({ counterparty, origin }: TransferRow, { answers }: TransactionCheck): Origin {
  const all = new Set([...(origin?.cosigners ?? []), ...answers.flatMap(({ signers = [] }) => signers)]);
  const cosigners = [...all].filter((each) => each !== counterparty);
  return cosigners.length > 0 ? { cosigners } : {};
}

function isInflowOf(row: TransferRow, { asset, direction }: Movement): boolean {
  return direction === 'INBOUND' && asset.id === row.assetId;
}

function entriesOf(check: TransactionCheck): Entry[][] {
  return [check.listed, ...check.answers.map(({ entries }) => entries)];
}

/** Readers leave out most addresses that are not registered, so an ordinary deposit shows no outflow. */
function showsOutflow(check: TransactionCheck): boolean {
  return entriesOf(check).some((entries) => entries.some(({ direction }) => direction === 'OUTBOUND'));
}

/** What the page or any endpoint shows at registered addresses, unless more endpoints deny it. */
function believedAt(owners: Owners, check: TransactionCheck): Entry[] {
  const shown = entriesOf(check)
    .map((entries) => entries.filter(({ address }) => owners.bare(address)))
    .reduce((all, entries) => [...all, ...without(entries, all)]);
  return counted(shown).flatMap((each) => {
    const { agreeing, contradicting } = check.votesOn(each);
    return contradicting.length > agreeing.length ? [] : each.movement;
  });
}
