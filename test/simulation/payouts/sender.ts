import { formatUnits } from 'viem/utils';
import { until } from '../../../tools/devkit/wait';
import type { Api } from '../../support/api';
import type { Faults, Random, World } from '../random';
import type { PayoutOracle } from './payout-oracle';
import type { Owed, Signed, Wallet } from './wallet';

/** A request is repeated until the faults are over. */
const PATIENCE_MS = 200_000;

/** Follows one rule and no other: it sends a transaction only after the service has answered 2xx. */
export class Sender {
  private readonly accepted: Signed[] = [];
  private readonly random: Random;
  private readonly faults: Faults;

  constructor(
    { faults, stream }: World,
    name: string,
    private readonly api: () => Api,
    private readonly wallet: Wallet,
    private readonly oracle: Pick<PayoutOracle, 'accepted'>,
  ) {
    [this.random, this.faults] = [stream(name), faults];
  }

  /** Its accepted transactions that neither were mined nor have lost to a rival. */
  waiting(): Signed[] {
    return this.accepted.filter((signed) => !this.wallet.pool.isTaken(signed));
  }

  async pay(owed: Owed[], rival?: Signed): Promise<void> {
    const { wallet, faults, random } = this;
    const signed = await wallet.sign(owed, rival);
    if ((await until(() => this.ask(signed), PATIENCE_MS)) === 'refused') {
      faults.fires('refused payout', random, 1);
      if (wallet.hasNonces && !rival) await this.cancel(signed);
      return;
    }
    this.oracle.accepted.push(signed);
    this.accepted.push(signed);
    if (!faults.fires('accepted and never sent', random, 0.2)) wallet.send(signed);
  }

  /** The service is not told of a cancellation. */
  async cancel(signed: Signed): Promise<void> {
    this.wallet.send(await this.wallet.sign([], signed));
  }

  /** Tells a restored database of an attempt that the lost one had accepted. */
  async repeat(signed: Signed, api: Api): Promise<void> {
    expect(await until(() => this.ask(signed, api, true))).toBe('accepted');
  }

  private async ask(
    { raw, owed, selfContained }: Signed,
    api = this.api(),
    alreadySent?: true,
  ): Promise<'accepted' | 'refused'> {
    const withdrawals = owed.map(({ rawAmount, ...terms }) => ({
      ...terms,
      amount: formatUnits(rawAmount, this.wallet.decimals[terms.asset]!),
    }));
    const request = { chainId: 'model', rawTransaction: raw, withdrawals, selfContained, alreadySent };
    const { status, body } = await api.request('POST', 'watched-transactions', request);
    if (status < 300) return 'accepted';
    if (body.code === 'would_pay_twice') return 'refused';
    throw new Error(`An attempt was answered with ${status}: ${JSON.stringify(body)}`);
  }
}
