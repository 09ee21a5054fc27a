import { type Asset, type Payment } from '../../../domain';
import { numberedEntries } from '../../reading/numbered-entries';
import { CoinFlows } from './coin-flows';

/** Such as `X>A 5` for an inner call, `X=A 5` for a transaction's own value, and `>A 5` for a mint. */
function paymentOf(text: string, index: number): Payment {
  const [, from, way, to, amount] = /^(\w*)([>=])(\w) (\d+)$/.exec(text)!;
  const inBlock = { asset: { id: 1 } as Asset, memo: null, blockHeight: 1, blockHash: 'b', blockTimeMs: 0 };
  const parties = { from: from === '' ? null : from!, to: to! };
  return { ...inBlock, ...parties, txHash: `t${index}`, amount: BigInt(amount!), needsTrace: way === '>' };
}

describe('how much of the coin arrived at A', () => {
  it.each<[string, string[], Record<string, number>, number, number]>([
    ['a true inner payment', ['X>A 5'], { A: 5 }, 5, 5],
    ['an undone one', ['X>A 5'], { A: 0 }, 0, 0],
    ['a mint that paid another token', ['>A 32'], { A: 0 }, 0, 0],
    ['a true payment and a false one', ['X>A 5', 'X>A 7'], { A: 5 }, 5, 5],
    ["a producer's tips on top", ['X>A 5'], { A: 8 }, 8, 8],
    ['a sweep in the same block', ['X>A 5', 'A=H 4'], { A: 1 }, 5, 5],
    ['a forwarder', ['X>A 5', 'A>H 5'], { A: 0, H: 5 }, 5, 5],
    ['an undone call to a forwarder', ['X>A 5', 'A>H 5'], { A: 0, H: 0 }, 0, 0],
    ['the same, beside a true payment to its wallet', ['X>A 5', 'A>H 5', 'Y=H 5'], { A: 0, H: 5 }, 0, 0],
    ['a forwarder whose wallet pays out', ['X>A 5', 'A>H 5', 'H=Y 9'], { A: 0, H: -4 }, 5, 5],
    ['two forwarders in a row', ['X>A 5', 'A>B 5', 'B>H 5'], { A: 0, B: 0, H: 5 }, 5, 5],
    ['an undone call to those', ['X>A 5', 'A>B 5', 'B>H 5'], { A: 0, B: 0, H: 0 }, 0, 0],
    ["a forwarder whose wallet's balance is not known", ['X>A 5', 'A>H 5'], { A: 0 }, 0, 5],
    ['a coin that goes back where it came from', ['X>A 5', 'A>X 5'], { A: 0, X: 0 }, 0, 5],
    ['an outflow that no trace shows', ['X>A 5'], { A: 2 }, 2, 2],
    ['a self-destruct that pays its heir', ['X>A 5', 'A>H 8'], { A: -3, H: 8 }, 5, 5],
    ['a self-destruct that burns the coin', ['X>A 5', 'A>A 5'], { A: 0 }, 0, 0],
  ])('with %s', (_name, payments, gains, atLeast, atMost) => {
    const flows = new CoinFlows(numberedEntries(payments.map(paymentOf)));
    for (const [address, gain] of Object.entries(gains)) flows.gains.set(address, BigInt(gain));
    expect(flows.arrivedAt('A')).toEqual({ atLeast: BigInt(atLeast), atMost: BigInt(atMost) });
  });

  it('takes few steps, though 25 addresses all pay each other', () => {
    const others = Array.from('BCDEFGHIJKLMNOPQRSTUVWXYZ');
    const texts = ['>A 5', 'A>B 5', ...others.flatMap((from) => others.map((to) => `${from}>${to} 1`))];
    const flows = new CoinFlows(numberedEntries(texts.map(paymentOf)));
    for (const address of ['A', ...others]) flows.gains.set(address, address === 'B' ? 5n : 0n);
    const steps = jest.spyOn(flows, 'passedOnBy');
    expect(flows.arrivedAt('A')?.atMost).toBe(5n);
    expect(steps.mock.calls.length).toBeLessThan(100);
  });
});
