import type { Asset } from '../../../domain';
import type { Execution, PaymentMade } from '../../../providers';
import { inputsLeft, outcomeOf, showsAllOf, type WatchFacts } from '../outcome';
import type { Expectation, StoredExecution, WatchTerms } from '../watch-state';

const MAX_PAYMENTS = 100;

export type PaidFacts = WatchFacts & Pick<WatchTerms, 'expect' | 'reference'> & { paid: boolean | null };
type Wanted = Omit<Expectation, 'amount'>;

/** Whether the payee got the money. People pay again when they read false, so any doubt makes it null. */
export function paidOf(watch: PaidFacts, assets: Asset[]): boolean | null {
  const { execution } = watch;
  const wanted = wantedBy(watch, assets);
  const received = (wanted && execution?.payments.filter((payment) => isFor(wanted, payment))) ?? [];
  const total = received.reduce((sum, { rawAmount }) => sum + BigInt(rawAmount), 0n);
  if (wanted && [String(total), ...received.map(({ rawAmount }) => rawAmount)].includes(wanted.rawAmount))
    return true;

  if (outcomeOf(watch, assets).prospect !== 'void') return null;
  if (!execution) return false;
  // A second replacement may have paid with the inputs that this one left.
  if (watch.status === 'REPLACED' && inputsLeft(watch).length > 0) return null;
  if (execution.failure !== null || execution.isCancellation) return false;
  // Another amount may be this payment less a token's own fee.
  return wanted && received.length === 0 && showsAllOf(execution, wanted) ? false : null;
}

/**
 * Whether a watch may give its answer beside these relatives: the watches that share a nonce, an input or a replacement
 * with it. One payment must not be reported as missing twice, nor as made for two references.
 */
export function mayAnswer(watch: PaidFacts, relatives: PaidFacts[], assets: Asset[]): boolean {
  const own = wantedBy(watch, assets);
  const taken = new Set(watch.execution?.request.inputs);
  return !relatives.some((other) => {
    const wanted = wantedBy(other, assets);
    const isSamePayee = !own || !wanted || (own.to === wanted.to && own.asset === wanted.asset);
    const references = new Set([watch.reference, other.reference]);
    const isNamed = !references.has(null);
    if (watch.paid)
      return (
        isSamePayee &&
        isNamed &&
        references.size > 1 &&
        (other.paid === true || other.txHash === watch.replacedBy)
      );
    if (isNamed && references.size === 1 && other.paid !== null) return true;
    // A fee bump that added an input may be replaced once more, by a transaction that pays.
    return isSamePayee && (other.paid === false || other.request?.inputs?.some((input) => !taken.has(input)));
  });
}

/** An execution that is small enough to store or show. If payments must go, the payee's stay. */
export function trimmed(execution: Execution, watch: PaidFacts, assets: Asset[]): StoredExecution {
  const { payments, otherPayees } = execution;
  if (Math.max(payments.length, otherPayees.length) <= MAX_PAYMENTS) return execution;
  const wanted = wantedBy(watch, assets);
  const rank = (payment: PaymentMade): number => (wanted && isFor(wanted, payment) ? 0 : 1);
  const kept = new Set(payments.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_PAYMENTS));
  return {
    ...execution,
    payments: payments.filter((each) => kept.has(each)),
    completeAssets: [],
    otherPayees: [],
    isTruncated: payments.length > MAX_PAYMENTS,
  };
}

/** The caller's expectation, or else the payment of a listed asset that the watched transaction asks for. */
function wantedBy(
  { expect, request, execution, replacedBy }: PaidFacts,
  assets: Asset[],
): Wanted | undefined {
  if (expect) return expect;
  // The signed bytes may show less than the mined transaction does.
  const payment = request?.payment ?? (replacedBy === null ? execution?.request.payment : null);
  const asset = payment && assets.find(({ contract }) => contract === payment.contract);
  return payment && asset ? { ...payment, asset: asset.symbol } : undefined;
}

function isFor({ to, asset, memo }: Wanted, payment: PaymentMade): boolean {
  return payment.to === to && payment.asset === asset && (memo === null || payment.memo === memo);
}
