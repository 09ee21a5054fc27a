import type { Execution, InclusionAnswer } from '../../../providers';
import { tally } from './tally';

const execution = (more: object = {}) => ({ failure: null, ...more }) as Execution;
const basic = execution();
const [paysA, paysB] = [execution({ payments: ['A'] }), execution({ payments: ['B'] })];
const says = (full: Execution | null, more: object = {}): InclusionAnswer => ({
  kind: 'executed',
  basic,
  full,
  fee: null,
  reason: null,
  ...more,
});
const DENIED: InclusionAnswer = { kind: 'denied' };

/** Endpoint 1 has reported the inclusion. Null is an endpoint with no say. */
function tallyOf(answers: (InclusionAnswer | null)[], { quorum = 1, wasDisputed = false } = {}) {
  const byEndpoint = new Map(
    answers.flatMap((answer, index) => (answer ? [[index + 1, answer] as const] : [])),
  );
  return tally(1, byEndpoint, { quorum, endpoints: answers.length }, wasDisputed);
}

describe('the tally of an inclusion', () => {
  it('throws out what a majority denies', () => {
    expect(tallyOf([says(basic), DENIED, DENIED])).toMatchObject({ decision: 'denied', outvoted: [1] });
  });

  it('is a dispute if one endpoint denies what another reported before it fell silent', () => {
    expect(tallyOf([null, DENIED])).toMatchObject({
      decision: null,
      sides: { agreeing: [1], contradicting: [2] },
    });
  });

  it('stays open on one trace against another, also once one of them is silent', () => {
    expect(tallyOf([says(paysA), says(paysB), says(null)])).toMatchObject({ decision: null, outvoted: [] });
    expect(tallyOf([says(paysA), null, says(null)], { wasDisputed: true }).decision).toBeNull();
  });

  it('leaves out a trace that too few for the quorum can show', () => {
    expect(tallyOf([says(paysA), says(null)], { quorum: 2 }).decision).toMatchObject({ execution: basic });
  });

  it('calls nothing failed that such a trace shows to have worked', () => {
    const seemsFailed = { basic: execution({ failure: 'Refused' }) };
    const { decision } = tallyOf([says(basic, seemsFailed), says(null, seemsFailed)], { quorum: 2 });
    expect(decision).toMatchObject({ execution: { failure: null, completeAssets: [] } });
  });

  it('shows no fee that endpoints differ on', () => {
    const charging = (amount: string) => says(basic, { fee: { asset: 'ETH', amount } });
    expect(tallyOf([charging('1'), charging('2')])).toMatchObject({ decision: { fee: null }, sides: null });
  });
});
