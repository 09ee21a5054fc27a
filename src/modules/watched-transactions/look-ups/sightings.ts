import { isDeepStrictEqual } from 'node:util';
import type { Inclusion, LookUpResult, Sender, TransactionQuery } from '../../../providers';
import { inputsLeft, isKnownReplacement } from '../outcome';
import type { DueWatch } from '../store/look-ups.repository';
import type { Rival } from '../store/relatives.repository';
import type { Backer } from '../watch-state';

/** One endpoint's look-up of a watch. */
export interface Sighting {
  endpoint: number;
  result: LookUpResult;
}

/** Best first. A transaction that one endpoint shows may be hidden by another, and what it shows is checked later. */
const KINDS: LookUpResult['kind'][] = ['mined', 'displaced', 'absent', 'inconclusive'];

export function toQuery(watch: DueWatch): TransactionQuery {
  const { txHash, status, blockHeight, blockHash, request, dispute } = watch;
  return {
    txHash,
    sender: status === 'REPLACED' ? null : senderOf(watch),
    inputs: status === 'REPLACED' ? watch.further && inputsLeft(watch) : inputsOf(watch),
    ancestors: status === 'REPLACED' ? [] : request?.ancestors,
    sinceHeight: watch.sinceHeight,
    deadline: deadlineOf(watch),
    expiresAfter: request?.isUnchecked ? undefined : request?.expiresAfter,
    isSigned: watch.isSigned,
    startedAtMs: watch.startedAtMs,
    block: blockHeight === null || blockHash === null ? null : { height: blockHeight, hash: blockHash },
    // Transactions with inputs stay pending for long, so there is still time to check the inputs at a second endpoint.
    isKnown:
      watch.isSigned || (request !== null && dispute === null && !(request.isUnchecked && request.inputs)),
  };
}

/** The sender and nonce that a node gave, or else those that the caller gave. */
function senderOf({ sender, nonce, givenFrom, givenNonce }: DueWatch): Sender | null {
  if (sender !== null && nonce !== null) return { from: sender, nonce };
  return givenFrom === null || givenNonce === null ? null : { from: givenFrom, nonce: givenNonce };
}

/** If a node and the caller differ, the later deadline is the safe one. One endpoint's unchecked deadline is not enough. */
function deadlineOf({ request, givenDeadline, isSigned }: DueWatch): number | null {
  if (givenDeadline !== null && !isSigned) return Math.max(givenDeadline, request?.deadline ?? 0);
  return request?.isUnchecked ? null : (request?.deadline ?? null);
}

function inputsOf({ request, givenInputs }: DueWatch): string[] | null {
  return request?.inputs ?? givenInputs;
}

/** Whether the first endpoint's result needs a second look-up. A final result does not: it is examined. */
export function needsSecondLook(watch: DueWatch, result: LookUpResult): boolean {
  if (result.kind !== 'absent') return result.kind === 'inconclusive';
  // The sender must be checked now. Once the transaction is replaced, no node has it any more.
  return (
    watch.overdue ||
    watch.further?.isAwaited === true ||
    result.isDead === true ||
    watch.status === 'INCLUDED' ||
    watch.dispute === 'OPEN' ||
    result.sent !== null
  );
}

/** Another watch may have shown the replacement that no endpoint can find. It is then examined like any other. */
export function sightingOfRival(watch: DueWatch, sightings: Sighting[], rivals: Rival[] = []): Sighting[] {
  const best = bestOf(sightings);
  const rival = rivals.find(({ txHash }) => !isKnownReplacement(watch, txHash));
  if (!best || !rival || 'final' in best.result) return [];
  const { txHash, height, hash } = rival;
  return [{ ...best, result: { kind: 'displaced', by: txHash, block: { height, hash }, final: true } }];
}

/** The sighting that says most. Among equals, the first that is final, or else the first. */
export function bestOf(sightings: Sighting[]): Sighting | undefined {
  const rank = ({ result }: Sighting): number => 2 * KINDS.indexOf(result.kind) + Number(!isFinal(result));
  return sightings.toSorted((a, b) => rank(a) - rank(b))[0];
}

/** Whether endpoints have the transaction as pending with different senders, nonces or contents. */
export function differOnSender(sightings: Sighting[]): boolean {
  const sents = sightings.flatMap(({ result }) =>
    result.kind === 'absent' && result.sent ? result.sent : [],
  );
  return sents.some((sent) => !isDeepStrictEqual(sent, sents[0]));
}

/** Who else names the sender and nonce of this result, or its inputs. */
export function backerOf(watch: DueWatch, sightings: Sighting[], result: LookUpResult): Backer {
  const sent = 'sent' in result ? result.sent : null;
  if (!sent) return 'nobody';
  const agreeing = sightings.filter(
    (each) => 'sent' in each.result && isDeepStrictEqual(each.result.sent, sent),
  );
  if (agreeing.length > 1) return 'endpoint';
  const { inputs } = sent.request;
  const isAsGiven = inputs
    ? isDeepStrictEqual(inputs.toSorted(), watch.givenInputs)
    : sent.nonce !== null && watch.givenFrom === sent.from && watch.givenNonce === sent.nonce;
  return isAsGiven ? 'caller' : 'nobody';
}

/** Null unless the result would end the watch. */
export function inclusionOf(watch: DueWatch, result: LookUpResult): Inclusion | null {
  const { txHash } = watch;
  const inclusion = { txHash, replaces: null, isDisputed: watch.dispute === 'OPEN' };
  if (result.kind === 'mined' && result.final)
    return { ...inclusion, blockHeight: result.blockHeight, blockHash: result.blockHash };
  if (result.kind !== 'displaced' || !result.final) return null;
  if (watch.further && isKnownReplacement(watch, result.by)) return null;

  const other = {
    ...inclusion,
    txHash: result.by,
    blockHeight: result.block.height,
    blockHash: result.block.hash,
  };
  const [sender, inputs] = [senderOf(watch), inputsOf(watch)];
  if (inputs) return { ...other, spendsOneOf: result.through ?? inputs };
  return sender && { ...other, replaces: { ...sender, txHash } };
}

function isFinal(result: LookUpResult): boolean {
  return 'final' in result && result.final;
}
