import { Client } from 'pg';
import { Ledger } from '../../docs/examples/credit-customers';
import { randomAddress } from '../../tools/devkit/anvil';
import type { Api } from '../support/api';
import { onCleanup, started } from '../support/cleanup';
import { createDatabase } from '../support/database';
import { type ModelBlock, ModelChain } from '../support/model-chain';
import { modelChainConfig, ModelNode } from '../support/model-node';
import { Service, type ServiceOptions } from '../support/service';
import { EVM_MODEL, Oracle } from './oracle';

/** A model chain, its nodes and the simulation's oracle, for one fault that a test plays by hand. */
export class Stage {
  /** The forks that the chain has left. */
  readonly deadForks: ModelBlock[][] = [];

  private constructor(
    readonly chain: ModelChain,
    readonly nodes: [ModelNode, ...ModelNode[]],
    readonly databaseUrl: string,
    readonly oracle: Oracle,
    private readonly settings: object,
  ) {}

  static async set(endpoints = 1, settings: object = {}): Promise<Stage> {
    const chain = new ModelChain(20);
    const listen = () => started(new ModelNode(chain).listen());
    const nodes = await Promise.all([listen(), ...Array.from({ length: endpoints - 1 }, listen)]);
    const databaseUrl = (await createDatabase()).DATABASE_URL!;
    const db = new Client(databaseUrl);
    await db.connect();
    onCleanup(() => db.end());
    const oracle = new Oracle(db, true, EVM_MODEL);
    await oracle.install();
    return new Stage(chain, nodes, databaseUrl, oracle, settings);
  }

  get chains(): object {
    return { model: modelChainConfig(this.nodes, this.settings) };
  }

  async serve(env: ServiceOptions['env'] = {}): Promise<Service> {
    const database = { DATABASE_URL: this.databaseUrl };
    const service = await Service.start({ chains: this.chains, database, env });
    await this.caughtUp(service);
    return service;
  }

  async register(api: Api, address = randomAddress(), fromBlock?: number): Promise<string> {
    await api.watch('model', address, { fromBlock });
    this.oracle.registrations.set(address, { minedBefore: this.chain.mined, fromBlock });
    return address;
  }

  async caughtUp(api: Api): Promise<void> {
    const { height } = this.chain;
    await api.chainWhere('model', { scannedHeight: height, confirmedHeight: height - 2 });
  }

  /** Makes all that is mined final. */
  finalize(api: Api): Promise<void> {
    this.chain.mineEmpty(2);
    return this.caughtUp(api);
  }

  /** All that the oracle finds wrong, with a consumer that has read the feed. */
  async complaints(api: Api): Promise<string[]> {
    const consumer = new Ledger({ hotWallet: 'none', gasTank: 'none' });
    for (const event of await api.events()) consumer.apply(event);
    return [
      ...(await this.oracle.checkInvariants([this.chain.blocks, ...this.deadForks])),
      ...(await this.oracle.checkOutcome(this.chain.blocks, consumer)),
    ];
  }
}
