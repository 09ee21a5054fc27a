import type { Client } from 'pg';
import { ProviderHealth } from '../../src/modules/health/provider-health';
import { randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import type { Api } from '../support/api';
import { started } from '../support/cleanup';
import { type ModelBlock, ModelChain } from '../support/model-chain';
import { modelChainConfig, ModelNode } from '../support/model-node';
import { Service, type ServiceOptions } from '../support/service';
import { Consumer } from './consumer';
import { EVM_MODEL } from './evm-truth';
import { judgedDatabase } from './judged-database';
import type { Oracle } from './oracle';

/**
 * A script counts on the first endpoint being the preferred one. A timeout could change that, and so could a probe
 * during which blocks are mined.
 */
const NO_LATER_PROBES = { ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '10m' };
const NO_TIMEOUTS = { pingTimeout: 60_000, request: 60_000, grace: 60_000 };

/** A model chain, its nodes and the simulation's oracle, for one fault that a test plays by hand. */
export class Stage {
  /** The forks that the chain has left. */
  readonly deadForks: ModelBlock[][] = [];

  private constructor(
    readonly chain: ModelChain,
    readonly nodes: [ModelNode, ...ModelNode[]],
    readonly databaseUrl: string,
    readonly db: Client,
    readonly oracle: Oracle,
    private readonly settings: object,
  ) {}

  static async set(endpoints = 1, settings: object = {}): Promise<Stage> {
    const chain = new ModelChain(20);
    const listen = () => started(new ModelNode(chain).listen());
    const nodes = await Promise.all([listen(), ...Array.from({ length: endpoints - 1 }, listen)]);
    const { databaseUrl, db, oracle } = await judgedDatabase(EVM_MODEL);
    return new Stage(chain, nodes, databaseUrl, db, oracle, settings);
  }

  get chains(): object {
    return { model: modelChainConfig(this.nodes, this.settings) };
  }

  async serve(env: ServiceOptions['env'] = {}): Promise<Service> {
    const database = { DATABASE_URL: this.databaseUrl };
    const service = await Service.start({
      chains: this.chains,
      database,
      env: { ...NO_LATER_PROBES, ...env },
      waits: NO_TIMEOUTS,
    });
    const health = service.app.get(ProviderHealth);
    await until(async () =>
      (await health.probe(health.chains()[0]!)).every((head) => head === this.chain.height),
    );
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
  async complaints(api: Api, consumer = new Consumer()): Promise<string[]> {
    await consumer.readFeed(api);
    return [
      ...(await this.oracle.checkInvariants([this.chain.blocks, ...this.deadForks])),
      ...(await this.oracle.checkOutcome(this.chain.blocks, consumer)),
    ];
  }
}
