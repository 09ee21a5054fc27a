import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { callData, FAUCET, type Mined, randomAddress } from '../devkit/anvil';
import { until } from '../devkit/wait';
import type { Deposit } from './receiver';
import { CHAIN, FINALITY, type Stage } from './stage';

const CUSTOMERS = ['customer-1', 'customer-2', 'customer-3'] as const;
type Customer = (typeof CUSTOMERS)[number];
/** The second of anvil's funded accounts. */
const GAS_WALLET = '0x70997970c51812dc3a010c7d01b50e0d17dc79c8';

interface Payment extends Mined {
  customer: Customer;
  asset: string;
  rawAmount: bigint;
  reverted?: true;
}

/** Pays customers on the node, and remembers what they should then have been credited. */
export class Story {
  private readonly addresses = new Map<Customer, string>(
    CUSTOMERS.map((customer) => [customer, randomAddress()]),
  );
  private readonly accountIds = new Map<Customer, string>();
  private readonly payments: Payment[] = [];

  constructor(private readonly stage: Stage) {}

  async play(): Promise<void> {
    const { anvil, token } = this.stage;
    console.log('\nThree customers each get an address.');
    for (const [externalRef, address] of this.addresses) {
      this.accountIds.set(externalRef, await this.register(externalRef, 'CUSTOMER', address));
    }
    const forwarder = await anvil.deploy('Forwarder');
    await anvil.send({ to: token, data: callData('Token', 'mint', FAUCET, 10n ** 18n) });

    console.log(
      `\nOne is paid in a token, and one in ETH by a contract. ${FINALITY} confirmations are final here.`,
    );
    await this.announced(await this.payToken('customer-1', 125_500_000n), 'pending');
    const value = 25n * 10n ** 16n;
    const forwarded = await anvil.send({
      to: forwarder,
      value,
      data: callData('Forwarder', 'forward', this.addresses.get('customer-2')),
    });
    await this.announced(this.note(forwarded, 'customer-2', 'ETH', value), 'pending');
    await this.confirmAll();
    await this.topUp('customer-1');

    console.log(
      '\nTwo more deposits are pending, and then a reorg drops their blocks. Only one is mined again.',
    );
    const reorganise = await anvil.forkPoint();
    const dropped = [
      await this.payToken('customer-3', 40_000_000n),
      await this.payToken('customer-1', 999_000_000n),
    ];
    for (const payment of dropped) await this.announced(payment, 'pending');
    await reorganise();
    for (const payment of dropped) payment.reverted = true;
    await anvil.mine();
    await this.announced(await this.payToken('customer-3', 40_000_000n), 'pending');
    await this.confirmAll();
  }

  /** Has the service compare its balances with the node's, and gives what is wrong. */
  async reconcile(): Promise<string[]> {
    const { anvil, api } = this.stage;
    console.log('\nAt last, the books are compared with the chain.');
    const { id } = await api.post<{ id: string }>(`chains/${CHAIN}/reconciliations`);
    await until(
      async () =>
        (await api.get<{ blockHeight: number | null }>(`reconciliations/${id}`)).blockHeight !== null,
    );
    await anvil.mine(FINALITY - 1);
    const { status } = await until(async () => {
      const reconciliation = await api.get<{ status: string; finishedAt: string | null }>(
        `reconciliations/${id}`,
      );
      return reconciliation.finishedAt !== null && reconciliation;
    });
    for (const { externalRef, amount, asset } of await api.all<
      Record<'externalRef' | 'amount' | 'asset', string>
    >('balances'))
      console.log(`  ${externalRef}  ${amount} ${asset}`);
    return status === 'MATCHED' ? [] : [`The reconciliation ended as ${status}.`];
  }

  /** What differs between what was sent, what is stored, and what the receiver has credited. */
  async discrepancies(): Promise<string[]> {
    const { api, receiver } = this.stage;
    const feed = (await api.all<{ id: string; type: string }>('events')).filter(({ type }) =>
      type.startsWith('deposit.'),
    );
    await until(() => feed.every(({ id }) => receiver.events.has(id)), 10_000).catch(() => undefined);

    // A payment that is mined again keeps its deposit.
    const latest = [...new Map(this.payments.map((each) => [each.hash, each])).values()];
    const sent = latest.map((each) =>
      [
        each.hash,
        each.blockHeight,
        each.customer,
        each.rawAmount,
        each.reverted ? 'DROPPED' : 'CREDITED',
      ].join(' '),
    );
    const stored = (await api.all<Deposit>('deposits')).map((each) =>
      [each.txHash, each.blockHeight, each.externalRef, each.rawAmount, each.status].join(' '),
    );
    const excess = new Map(receiver.balances);
    for (const { customer, asset, rawAmount } of latest.filter(({ reverted }) => !reverted)) {
      const key = `${this.accountIds.get(customer) ?? ''} ${CHAIN} ${asset}`;
      excess.set(key, (excess.get(key) ?? 0n) - rawAmount);
    }
    return [
      ...sent.filter((line) => !stored.includes(line)).map((line) => `Sent and not stored: ${line}`),
      ...stored
        .filter((line, index) => !sent.includes(line) || stored.indexOf(line) !== index)
        .map((line) => `Stored and not sent: ${line}`),
      ...feed.filter(({ id }) => !receiver.events.has(id)).map(({ id }) => `Never delivered: event ${id}`),
      ...[...excess].flatMap(([key, amount]) => (amount === 0n ? [] : `Credit is off by ${amount}: ${key}`)),
    ];
  }

  /** A payment every few seconds, now and then with a watch on it or a reorg after it. */
  async keepPaying(): Promise<never> {
    const { anvil, api } = this.stage;
    for (let round = 1; ; round++) {
      const reorganise = round % 8 === 0 ? await anvil.forkPoint() : undefined;
      const { hash } = await this.payToken(
        CUSTOMERS[randomInt(CUSTOMERS.length)] as Customer,
        BigInt(randomInt(100, 50_000)) * 10_000n,
      );
      if (round % 8 === 3) await api.post('watched-transactions', { chainId: CHAIN, txHash: hash });
      await sleep(2000);
      await reorganise?.();
      await anvil.mine();
      await sleep(2000);
    }
  }

  /** Gives the account's id. */
  private async register(externalRef: string, role: string, address: string): Promise<string> {
    const { api } = this.stage;
    const { id } = await api.post<{ id: string }>('accounts', { externalRef, role });
    await api.post(`accounts/${id}/addresses`, { chainId: CHAIN, address });
    console.log(`  ${externalRef.padEnd(10)}  ${address}`);
    return id;
  }

  private async topUp(customer: Customer): Promise<void> {
    const { anvil, api } = this.stage;
    console.log("\nThe exchange's own gas wallet tops an address up. That is nobody's deposit.");
    await this.register('gas wallet', 'GAS', GAS_WALLET);
    const { hash } = await anvil.send({
      from: GAS_WALLET,
      to: this.addresses.get(customer),
      value: 10n ** 15n,
    });
    await anvil.mine(FINALITY - 1);
    const { amount, purpose } = await until(async () => {
      const path = `transfers?txHash=${hash}&direction=INBOUND&status=CONFIRMED`;
      return (await api.all<Record<'amount' | 'purpose', string>>(path))[0];
    });
    console.log(`  ${customer}  ${amount} ETH has the purpose ${purpose}`);
  }

  private async payToken(customer: Customer, rawAmount: bigint): Promise<Payment> {
    const data = callData('Token', 'transfer', this.addresses.get(customer), rawAmount);
    // A fixed price, so that the same payment sent again after a reorg is the same transaction.
    return this.note(
      await this.stage.anvil.send({ to: this.stage.token, data, gasPrice: 10n ** 10n }),
      customer,
      'USDC',
      rawAmount,
    );
  }

  private note(mined: Mined, customer: Customer, asset: string, rawAmount: bigint): Payment {
    const payment = { ...mined, customer, asset, rawAmount };
    this.payments.push(payment);
    return payment;
  }

  private async confirmAll(): Promise<void> {
    await this.stage.anvil.mine(FINALITY - 1);
    for (const payment of this.payments)
      await this.announced(payment, payment.reverted ? 'dropped' : 'credited');
  }

  private async announced({ hash, blockHeight }: Payment, status: string): Promise<void> {
    const events = this.stage.receiver.events;
    await until(() =>
      [...events.values()].some(
        ({ type, data }) =>
          type === `deposit.${status}` && data.txHash === hash && data.blockHeight === blockHeight,
      ),
    );
  }
}
