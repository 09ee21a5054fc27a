import {
  Anvil,
  ANVIL_CHAIN_ID,
  callData,
  type Mined,
  randomAddress,
  type Transaction,
} from '../../tools/devkit/anvil';
import type { Api } from './api';
import { started } from './cleanup';
import { RpcProxy } from './rpc-server';
import { Service, type ServiceOptions } from './service';

const FINALITY = 3;
const GAS_PRICE = 10n ** 10n;

/** anvil with one token, T, of 6 decimals, behind a proxy that a test can make misbehave. */
export class Devnet {
  private constructor(
    readonly anvil: Anvil,
    readonly token: string,
    readonly proxy: RpcProxy,
  ) {}

  static async start(...anvilArgs: string[]): Promise<Devnet> {
    const anvil = await started(Anvil.start(...anvilArgs));
    return new Devnet(anvil, await anvil.deploy('Token', 6), await started(new RpcProxy(anvil.url).listen()));
  }

  /** The chain's entry in the configuration. */
  chain(more: object = {}): object {
    const assets = { T: { contract: this.token, decimals: 6 } };
    return {
      provider: 'evm',
      rpc: [this.proxy.url],
      network: ANVIL_CHAIN_ID,
      finality: FINALITY,
      pollInterval: '100ms',
      assets,
      ...more,
    };
  }

  /** A service that follows it as `dev`, and has found its first position. */
  async serve(more: object = {}, options: ServiceOptions = {}): Promise<Service> {
    const service = await Service.start({ chains: { dev: this.chain(more) }, ...options });
    await service.chainWhere('dev', { status: 'UP' });
    return service;
  }

  /** The same arguments give the same transaction, also after a reorg. */
  call(functionName: string, args: unknown[], more: Transaction = {}): Promise<Mined> {
    return this.anvil.send({
      to: this.token,
      data: callData('Token', functionName, ...args),
      gasPrice: GAS_PRICE,
      ...more,
    });
  }

  pay(to: string, rawAmount: bigint | number, more?: Transaction): Promise<Mined> {
    return this.call('mint', [to, BigInt(rawAmount)], more);
  }

  /** Mines an empty block, and then one in which a stranger's transfer comes before this payment. Gives its hash. */
  async payAfterAnother(to: string, rawAmount: bigint): Promise<string> {
    const { anvil, token } = this;
    const stranger = randomAddress();
    await anvil.fund(stranger);
    await anvil.rpc('evm_setAutomine', false);
    await anvil.mine();
    await anvil.submit({
      from: stranger,
      to: token,
      data: callData('Token', 'mint', stranger, 1n),
      gasPrice: 10n * GAS_PRICE,
    });
    const hash = await anvil.submit({
      to: token,
      data: callData('Token', 'mint', to, rawAmount),
      gasPrice: GAS_PRICE,
    });
    await anvil.mine();
    return hash;
  }

  /** Makes all that is mined final, and waits until the service has confirmed it. */
  async finalize(service: Api): Promise<void> {
    const confirmedHeight = await this.anvil.height();
    await this.anvil.mine(FINALITY - 1);
    await service.chainWhere('dev', { confirmedHeight, scannedHeight: confirmedHeight + FINALITY - 1 });
  }
}
