// The decision about money: what a movement was for, and whether a customer is owed it. It says yes or no only on
// proof, and gives anything else a reason for a person to look at it. docs/deposits.md has it as a table.
import type { AccountRole, TransferPurpose } from '../../../domain';
import type { OurTransaction, Parties } from './our-transaction';
import { sumOf } from './paid-withdrawals';
import type { OurMovement, Payment, Verdict } from './verdict';

const NO_WITHDRAWALS: readonly string[] = [];

export function decide(movement: OurMovement, transaction: OurTransaction): Verdict {
  const role = transaction.facts.roleOf(movement.accountId);
  if (movement.direction === 'OUTBOUND') return { purpose: purposeOfSpending(movement, role, transaction) };
  // The rules below would say the same, at a cost that a rescan would feel.
  if (role === 'CUSTOMER' && transaction.isOutsiders)
    return deposit(movement.amount, { payers: [movement.counterparty] }, null);
  const parties = transaction.partiesOf(movement);
  return role === 'CUSTOMER'
    ? atCustomer(movement, parties, transaction)
    : atOwnWallet(movement, parties, transaction);
}

/** The first rule that fits decides. */
function atCustomer(movement: OurMovement, parties: Parties, transaction: OurTransaction): Verdict {
  const paid = transaction.withdrawalsPaidBy(movement);
  if (paid?.rawAmount === null) return { purpose: 'DEPOSIT' };
  if (paid) return deposit(paid.rawAmount, parties, null, paid.withdrawalIds);

  const { amount } = movement;
  if (isChangeOrRent(movement)) return { purpose: 'INTERNAL' };
  if (tookPart(movement, parties, transaction)) return deposit(amount, parties, 'OWN_FUNDS');

  const { roleAt, facts } = transaction;
  const roles = payingRoles(parties, transaction);
  if (facts.mayPayFeesWith(movement)) {
    if (facts.knowsFeeAssets && isTopUp(movement, parties, transaction)) return { purpose: 'GAS_TOP_UP' };
    if (roles.length > 0 || parties.signers.some(roleAt)) return deposit(amount, parties, 'MAYBE_GAS');
  }

  const isPartlyOurs = parties.payers.some(roleAt) && !parties.payers.every(roleAt);
  const isInDoubt =
    isPartlyOurs || roles.some((role) => role !== 'HOUSE') || transaction.mayPayAgain(movement);
  return deposit(amount, parties, isInDoubt ? 'OWN_FUNDS' : null);
}

function atOwnWallet(movement: OurMovement, parties: Parties, transaction: OurTransaction): Verdict {
  const roles = payingRoles(parties, transaction);
  if (transaction.facts.lacksMemo(movement)) {
    // A signature of ours proves nothing here: we also sign to claim a balance that a customer has left for us.
    const isFromOutsider =
      roles.length === 0 && !tookPart(movement, { ...parties, signers: [] }, transaction);
    // A withdrawal to a shared address is some customer's deposit, like an outsider's payment.
    const paid = transaction.withdrawalsPaidBy(movement);
    if (isFromOutsider || paid) return deposit(movement.amount, parties, 'NO_CUSTOMER', paid?.withdrawalIds);
  }
  if (isChangeOrRent(movement)) return { purpose: 'INTERNAL' };
  if (roles.length === 0) return { purpose: 'OTHER' };
  return { purpose: roles.includes('CUSTOMER') ? 'SWEEP' : 'INTERNAL' };
}

function deposit(
  rawAmount: string,
  { payers }: Pick<Parties, 'payers'>,
  doubt: Payment['doubt'],
  withdrawalIds = NO_WITHDRAWALS,
): Verdict {
  const senders = payers.filter((payer) => payer !== null);
  return { purpose: 'DEPOSIT', payment: { rawAmount, doubt, senders, withdrawalIds } };
}

function isChangeOrRent({ direction, origin }: OurMovement): boolean {
  return direction === 'SELF' || origin?.isRent === true;
}

/** The roles of those of ours who paid, directly or through the contract that paid. */
function payingRoles({ payers, funding }: Parties, { roleAt }: OurTransaction): AccountRole[] {
  const paying = funding.length === 0 ? payers : [...payers, ...funding.map(({ address }) => address)];
  return paying.map(roleAt).filter((role) => role !== undefined);
}

/** Whether the movement's own account signed the transaction, or paid into it otherwise than as a forwarder does. */
function tookPart(
  movement: OurMovement,
  { payers, signers, outflows }: Parties,
  { accountOf, roleAt }: OurTransaction,
): boolean {
  const isOwn = (address: string | null): boolean => accountOf(address) === movement.accountId;
  if (signers.some(isOwn) || payers.some(isOwn)) return true;
  return outflows.some(
    ({ address, assetId, counterparty }) =>
      isOwn(address) &&
      !(address === movement.address && assetId === movement.assetId && roleAt(counterparty) === 'HOUSE'),
  );
}

/** Unless a gas wallet is the one payer that the chain names, it must have put in all that our addresses got. */
function isTopUp(
  { assetId, counterparty, origin }: OurMovement,
  { payers, funding, outflows }: Parties,
  transaction: OurTransaction,
): boolean {
  const isGas = (address: string | null): boolean => transaction.roleAt(address) === 'GAS';
  if (isGas(counterparty)) return true;
  const sources =
    counterparty === null
      ? outflows.filter((each) => each.assetId === assetId && payers.includes(each.address))
      : funding;
  if (!sources.every(({ address }) => isGas(address)) || (counterparty === null && !payers.every(isGas)))
    return false;
  const sent = sumOf(sources.map(({ amount }) => amount));
  return sent >= transaction.total('INBOUND', assetId) && sent >= BigInt(origin?.received ?? 0);
}

function purposeOfSpending(
  movement: OurMovement,
  role: AccountRole,
  transaction: OurTransaction,
): TransferPurpose {
  const { assetId, counterparty } = movement;
  const isWithdrawal = transaction.withdrawals.some(
    (each) => each.assetId === assetId && each.to === (counterparty ?? each.to),
  );
  if (isWithdrawal) return 'WITHDRAWAL';

  const { arrivals, reachesOutsider } = transaction.payeesOf(movement);
  const toCustomers = arrivals.filter(({ accountId }) => transaction.facts.roleOf(accountId) === 'CUSTOMER');
  if (!reachesOutsider && toCustomers.length === 0) return role === 'CUSTOMER' ? 'SWEEP' : 'INTERNAL';
  if (role === 'CUSTOMER') return 'OTHER';
  const verdict = toCustomers[0] && decide(toCustomers[0], transaction);
  if (role === 'GAS') return verdict?.purpose === 'GAS_TOP_UP' ? 'GAS_TOP_UP' : 'OTHER';
  return verdict?.payment?.doubt ? 'OTHER' : 'WITHDRAWAL';
}
