import { until } from '../../tools/devkit/wait';
import type { Api } from '../support/api';
import type { RpcServer } from '../support/rpc-server';
import type { Oracle } from './oracle';
import type { Faults, Random } from './random';

/** The addresses of the exchange's own accounts, by role. */
export type OwnWallets = Partial<Record<'HOUSE' | 'GAS', string[]>>;

/** What the operator knows of the traffic, on any kind of chain. */
interface Traffic {
  customers: string[];
  chain: { height: number; mined: number };
}

/** Somebody who registers addresses, starts and cancels runs, and switches things off and on. Only `reconcile` repairs anything. */
export class Operator {
  private readonly unregistered: string[];
  private readonly inProgress: Promise<unknown>[] = [];
  /** By path: the request that switches it on again. */
  private readonly switchedOff = new Map<string, object>();
  /** The same, for all that has ever been off. */
  private readonly everSwitchedOff = new Map<string, object>();
  private switching: Promise<unknown> | undefined;

  constructor(
    private readonly api: () => Api,
    private readonly random: Random,
    private readonly switches: Random,
    private readonly faults: Faults,
    private readonly traffic: Traffic,
    private readonly oracle: Pick<Oracle, 'registrations' | 'confirmedHeight'>,
    /** An asset that the API may change, if there is one. */
    private readonly listedSymbol: string | undefined,
  ) {
    this.unregistered = [...traffic.customers];
  }

  /** Those after the first four ask for their past too. */
  async registerFirst(count: number): Promise<void> {
    for (const [index, address] of this.unregistered.splice(0, count).entries())
      await this.register(address, index < 4 ? undefined : this.random.between(0, this.traffic.chain.height));
  }

  /** Call it before any customer is registered, or the exchange's past payments would count as an outsider's. */
  async registerOwn(wallets: OwnWallets): Promise<void> {
    for (const [role, addresses] of Object.entries(wallets)) {
      const { id: accountId } = await until(() => this.api().post('accounts', { role }));
      for (const address of addresses) await this.register(address, undefined, accountId);
    }
  }

  step(): void {
    const { random, switches, faults } = this;
    const pastBlock = random.between(0, this.traffic.chain.height);
    if (this.unregistered[0] && random.chance(0.12)) {
      this.inProgress.push(
        this.register(this.unregistered.shift()!, random.chance(0.5) ? pastBlock : undefined),
      );
    }
    if (random.chance(0.12)) this.tryOnce(this.startRun(random.pick(this.traffic.customers), pastBlock));
    if (faults.fires('runs cancelled', switches, 0.25)) this.tryOnce(this.cancelRuns());
    // One at a time, so that it is known what is off.
    if (!this.switching && (this.switchedOff.size > 0 || switches.chance(0.3))) {
      this.switching = this.flipSwitch().finally(() => (this.switching = undefined));
    }
  }

  reconcile(): void {
    this.tryOnce(this.api().post('chains/model/reconciliations'));
  }

  /** Now and then holds a node's answer back until one of the parties in it has been registered, through any replica. */
  registerInMidPage(node: RpcServer, random: Random): void {
    const { onCall } = node;
    node.onCall = async (call, honest) => {
      const answer = await onCall(call, honest);
      const text = call.method === 'eth_getLogs' ? JSON.stringify(answer) : '';
      const address = this.unregistered.find((each) => text.includes(each.slice(2)));
      if (!address || !this.faults.enabled) return answer;
      // The filter of addresses can lose a deposit only at the follower's final read.
      const isFinalRead = Number(call.params[0].fromBlock) === (await this.oracle.confirmedHeight()) + 1;
      if (
        this.unregistered.includes(address) &&
        this.faults.fires('registration in mid-page', random, isFinalRead ? 0.5 : 0.02)
      ) {
        this.unregistered.splice(this.unregistered.indexOf(address), 1);
        const registering = this.register(address, undefined);
        this.inProgress.push(registering);
        await registering;
      }
      return answer;
    };
  }

  /** Waits for what was begun, and switches everything on. */
  async finish(): Promise<void> {
    await this.switching;
    for (const path of this.switchedOff.keys()) await this.switchOn(path);
    await Promise.all(this.inProgress);
  }

  /** The customers' addresses, as bulk registration takes them after a restore. */
  async exportAddresses(): Promise<object[]> {
    return (await until(() => this.api().all('addresses')))
      .filter(({ address }) => this.traffic.customers.includes(address))
      .map(({ accountId, chainId, address, fromBlock }) => ({
        accountId,
        externalRef: address,
        chainId,
        address,
        fromBlock,
      }));
  }

  /** Gives a restored database the addresses that it lacks, and switches on what was off in its dump. */
  async repeatChanges(api: Api, addresses: object[]): Promise<void> {
    for (const [path, on] of this.everSwitchedOff)
      if ((await api.request('GET', path)).status !== 404) await until(() => api.patch(path, on));
    await until(() => api.post('addresses/bulk', { addresses }));
  }

  private async register(
    address: string,
    fromBlock: number | undefined,
    ownAccountId?: string,
  ): Promise<void> {
    const owner = ownAccountId ? { accountId: ownAccountId } : { externalRef: address };
    const addresses = [{ ...owner, chainId: 'model', address, fromBlock }];
    await until(() => this.api().post('addresses/bulk', { addresses }), 100_000);
    this.oracle.registrations.set(address, {
      minedBefore: this.traffic.chain.mined,
      fromBlock,
      isOwn: ownAccountId !== undefined,
    });
  }

  /** A request that meets a fault fails, and the operator lets it go. */
  private tryOnce(request: Promise<unknown>): void {
    this.inProgress.push(request.catch(() => undefined));
  }

  private async startRun(address: string, fromBlock: number): Promise<void> {
    const kind = this.random.pick(['chain', 'address', 'account'] as const);
    const [found] = (await this.api().get(`addresses?address=${address}`)).items;
    const paths = {
      chain: 'chains/model/rescans',
      address: `addresses/${found?.id}/sync`,
      account: `accounts/${found?.accountId}/sync`,
    };
    await this.api().post(paths[kind], { fromBlock });
  }

  private async cancelRuns(): Promise<void> {
    const { items } = await this.api().get('sync-runs?limit=10');
    for (const { id, finishedAt } of items) if (!finishedAt) await this.api().post(`sync-runs/${id}/cancel`);
  }

  private async flipSwitch(): Promise<void> {
    const { switches, faults, listedSymbol } = this;
    for (const path of [...this.switchedOff.keys()]) {
      if (switches.chance(path === 'chains/model' ? 0.5 : 0.15)) await this.switchOn(path);
    }
    if (faults.fires('address disabled', switches, 0.15)) {
      const address = switches.pick([...this.oracle.registrations.keys()]);
      const { items } = await until(() => this.api().get(`addresses?address=${address}`));
      await this.switchOff(`addresses/${items[0].id}`, { status: 'DISABLED' }, { status: 'ACTIVE' });
    } else if (listedSymbol && faults.fires('asset disabled', switches, 0.08)) {
      await this.switchOff(`chains/model/assets/${listedSymbol}`, { enabled: false }, { enabled: true });
    } else if (faults.fires('chain disabled', switches, 0.03)) {
      await this.switchOff('chains/model', { enabled: false }, { enabled: true });
    }
  }

  private async switchOff(path: string, off: object, on: object): Promise<void> {
    this.switchedOff.set(path, on);
    this.everSwitchedOff.set(path, on);
    await until(() => this.api().patch(path, off));
  }

  private async switchOn(path: string): Promise<void> {
    await until(() => this.api().patch(path, this.switchedOff.get(path)));
    this.switchedOff.delete(path);
  }
}
