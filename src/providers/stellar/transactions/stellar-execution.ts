import { Address, xdr } from '@stellar/stellar-base';
import { z } from 'zod';
import type { Asset } from '../../../domain';
import { type Execution, feeOf, paymentMade } from '../../transactions/execution';
import type { InclusionAnswer } from '../../transactions/transaction-reader';
import { decodeTokenEvent, type TokenEvent, type UnreadableEvent } from '../contract-events/token-events';
import { CLASSIC_DECIMALS } from '../stellar-settings';
import { type Envelope, readEnvelope } from './envelope';

const xdrList = z.array(z.string());
const detailsSchema = z.object({
  status: z.string(),
  envelopeXdr: z.string().catch(''),
  resultXdr: z.string().catch(''),
  events: z
    .object({
      transactionEventsXdr: xdrList.nullish(),
      contractEventsXdr: z.array(xdrList.nullable()).nullish(),
    })
    .catch({}),
});

type Events = z.output<typeof detailsSchema>['events'];

interface ContractPayment {
  contract: string;
  payment: TokenEvent | UnreadableEvent;
}

type Moved = Pick<Execution, 'payments' | 'completeAssets' | 'otherPayees'>;

/** Reads the answer of `getTransaction` for a transaction that is in a ledger. */
export function answerOf(answer: unknown, assets: Asset[], passphrase: string): InclusionAnswer {
  const { status, envelopeXdr, resultXdr, events } = detailsSchema.parse(answer);
  const hasFailed = status === 'FAILED';
  const envelope = decoded(() => readEnvelope(envelopeXdr, passphrase));
  const minedAs = envelope && bumpHashOf(envelope);
  const basic: Execution = {
    ...(minedAs && { minedAs }),
    from: envelope?.from ?? null,
    nonce: null,
    request: envelope?.request ?? { payment: null, isRelayed: false },
    failure: hasFailed ? 'The transaction failed' : null,
    // Only the envelope shows that the transaction was not relayed.
    mayRunAgain: hasFailed && (envelope?.request.isRelayed ?? true),
    isCancellation: false,
    payments: [],
    completeAssets: [],
    otherPayees: [],
  };
  const result = decoded(() => xdr.TransactionResult.fromXDR(resultXdr, 'base64'));
  const moved =
    hasFailed || areComplete(events)
      ? decoded(() => movedBy(hasFailed ? [] : decodeEvents(events), assets))
      : undefined;
  return {
    kind: 'executed',
    basic,
    full: envelope && moved ? { ...basic, ...moved } : null,
    fee: result ? feeOf(result.feeCharged().toBigInt(), assets, CLASSIC_DECIMALS) : null,
    reason: hasFailed && result ? (decoded(() => failureCode(result)) ?? null) : null,
  };
}

/** The token events in an answer of `getTransaction`. None if they cannot be decoded. */
export function tokenEventsOf(answer: unknown): ContractPayment[] {
  return decoded(() => decodeEvents(detailsSchema.parse(answer).events)) ?? [];
}

/** From an answer of `getTransaction`. Undefined if it has no transaction that can be decoded. */
export function minedEnvelopeOf(
  answer: unknown,
  passphrase: string,
): { envelope: Envelope; hasFailed: boolean } | undefined {
  return decoded(() => {
    const { status, envelopeXdr } = detailsSchema.parse(answer);
    return { envelope: readEnvelope(envelopeXdr, passphrase), hasFailed: status === 'FAILED' };
  });
}

/** Undefined unless the transaction is a fee bump. */
export function outerHashOf(answer: unknown, passphrase: string): string | undefined {
  const mined = minedEnvelopeOf(answer, passphrase);
  return mined && bumpHashOf(mined.envelope);
}

function bumpHashOf({ outer, inner }: Envelope): string | undefined {
  return outer === inner ? undefined : outer.hash().toString('hex');
}

/**
 * Every transaction has a fee event, unless the node leaves out those of classic payments too. One that succeeded also
 * has an operation, and each of those a list of events, if only an empty one.
 */
function areComplete({ transactionEventsXdr: fees, contractEventsXdr: lists }: Events): boolean {
  return Boolean(fees?.length && lists?.length && !lists.includes(null));
}

function decodeEvents({ contractEventsXdr }: Events): ContractPayment[] {
  return (contractEventsXdr ?? [])
    .flatMap((ofOperation) => ofOperation ?? [])
    .flatMap((text) => {
      const event = xdr.ContractEvent.fromXDR(text, 'base64');
      const id = event.contractId();
      const body = event.body().v0();
      const topics = body.topics().map((topic) => topic.toXDR('base64'));
      const payment = decodeTokenEvent(topics, body.data().toXDR('base64'));
      return payment
        ? { contract: id ? Address.contract(id as unknown as Buffer).toString() : '', payment }
        : [];
    });
}

function movedBy(events: ContractPayment[], assets: Asset[]): Moved {
  const moved: Moved = { payments: [], completeAssets: [], otherPayees: [] };
  const unsure = new Set<Asset | undefined>();
  for (const { contract, payment } of events) {
    const asset = assets.find((each) => each.contract === contract);
    // A payment to the issuer is a burn, and a claimable balance (B…) has yet to be claimed. Neither names its payee.
    if ('fault' in payment || payment.to === null || payment.to.startsWith('B')) unsure.add(asset);
    if ('fault' in payment) continue;
    if (asset) moved.payments.push(paymentMade(asset, payment, payment.memo?.value));
    else if (payment.to !== null) moved.otherPayees.push(payment.to);
  }
  return {
    ...moved,
    completeAssets: assets.filter((asset) => !unsure.has(asset)).map(({ symbol }) => symbol),
  };
}

/** The code of the first operation that failed, such as `paymentUnderfunded`, or else the transaction's. */
function failureCode(outer: xdr.TransactionResult): string {
  const isFeeBump = outer.result().switch().name === 'txFeeBumpInnerFailed';
  const result = isFeeBump ? outer.result().innerResultPair().result().result() : outer.result();
  if (result.switch().name !== 'txFailed') return result.switch().name;
  const codes = result.results().map((operation) => {
    const isInner = operation.switch().name === 'opInner';
    return (
      isInner ? (operation.tr().value() as { switch(): { name: string; value: number } }) : operation
    ).switch();
  });
  return (codes.find(({ value }) => value < 0) ?? result.switch()).name;
}

/** Undefined for XDR that this version cannot decode, as after an upgrade of the protocol. */
export function decoded<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch {
    return undefined;
  }
}
