import type { Asset } from '../../../domain';
import type { Execution, PaymentMade } from '../../../providers';
import type { Expectation, WatchState } from '../watch-state';

const MAX_PAYMENTS = 100;

type WatchOutcome = Pick<WatchState, 'status' | 'error' | 'sender' | 'request' | 'execution'> & {
  expect: Expectation | null;
};
type Wanted = Omit<Expectation, 'amount'>;

/** Whether the payee got the money. People pay again when they read false, so any doubt makes it null. */
export function paidOf(watch: WatchOutcome, assets: Asset[]): boolean | null {
  const { status, sender, request, execution } = watch;
  // An expired watch has an error only if its transaction is dead.
  if (!execution) return status === 'EXPIRED' && watch.error !== null ? false : null;
  const wanted = wantedBy(watch, assets);
  const received = wanted ? execution.payments.filter((payment) => isFor(wanted, payment)) : [];
  const total = received.reduce((sum, { rawAmount }) => sum + BigInt(rawAmount), 0n);
  if (wanted && [String(total), ...received.map(({ rawAmount }) => rawAmount)].includes(wanted.rawAmount))
    return true;

  if (execution.mayRunAgain) return null;
  if (status === 'REPLACED') {
    // Replacing a relayer's transaction does not take back the signed call in it.
    if (request?.isRelayed) return null;
    // A nonce or an input that the caller mistyped, or that one endpoint has wrong, is that of some other payment.
    if (request === null || request.isUnchecked || (sender === null && !request.inputs))
      return execution.isCancellation ? false : null;
    if (execution.isCancellation) return false;
    // A second replacement may have paid with the inputs that this one left.
    const spent = new Set(execution.request.inputs);
    if (request.inputs?.some((input) => !spent.has(input))) return null;
  }
  if (execution.failure !== null) return false;
  // Another amount may be this payment less a token's own fee, and another token may have been sent for this one.
  if (!wanted || received.length > 0 || execution.otherPayees.includes(wanted.to)) return null;
  return execution.completeAssets.includes(wanted.asset) ? false : null;
}

/** An execution that is small enough to store. If payments must go, the payee's stay. */
export function trimForStorage(execution: Execution, watch: WatchOutcome, assets: Asset[]): Execution {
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
  };
}

/** The caller's expectation, or else the payment of a listed asset that the watched transaction asks for. */
function wantedBy({ expect, request }: WatchOutcome, assets: Asset[]): Wanted | undefined {
  if (expect) return expect;
  const payment = request?.payment;
  const asset = payment && assets.find(({ contract }) => contract === payment.contract);
  return payment && asset ? { ...payment, asset: asset.symbol } : undefined;
}

function isFor({ to, asset, memo }: Wanted, payment: PaymentMade): boolean {
  return payment.to === to && payment.asset === asset && (memo === null || payment.memo === memo);
}
