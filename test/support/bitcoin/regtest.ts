import { Bitcoind, findBitcoind } from '../../../tools/devkit/bitcoind';
import { started } from '../cleanup';
import { testDirectory } from '../database';
import type { Signed } from '../evm-wallet';
import { segwitAddress } from './coin-chain';

export const describeWithBitcoind = findBitcoind() ? describe : describe.skip;

const WALLET = 'payers';

export interface Outpoint {
  txid: string;
  vout: number;
}

/** An address and an amount in BTC, or `data` and its hex. */
export type Payment = [string, string];

/** A real node. Its wallet stands for everybody who pays, and the service never uses it. */
export class Regtest {
  private readonly miner = segwitAddress('miner');

  private constructor(
    readonly node: Bitcoind,
    private readonly flags: string[],
  ) {}

  static async start(...flags: string[]): Promise<Regtest> {
    const net = new Regtest(await started(Bitcoind.start(testDirectory(), ...flags)), flags);
    await net.rpc('createwallet', WALLET);
    await net.rpc('generatetoaddress', 10, await net.address());
    await net.mine(100);
    return net;
  }

  /** The node has a new cookie afterwards. */
  restart(): Promise<void> {
    return this.node.run([...this.flags, `-wallet=${WALLET}`]);
  }

  /** Its entry in the chains file. */
  chain(more: object = {}): object {
    const { url, cookieFile } = this.node;
    const assets = { BTC: { native: true } };
    return {
      provider: 'bitcoin',
      network: 'regtest',
      rpc: [url],
      cookieFile,
      pollInterval: '100ms',
      assets,
      ...more,
    };
  }

  rpc(method: string, ...params: unknown[]): Promise<any> {
    return this.node.rpc(method, ...params);
  }

  address(type = 'bech32'): Promise<string> {
    return this.rpc('getnewaddress', '', type);
  }

  /** Gives the new head. */
  async mine(blocks = 1, rewardTo = this.miner): Promise<number> {
    await this.rpc('generatetoaddress', blocks, rewardTo);
    return this.rpc('getblockcount');
  }

  /** Takes the blocks from this height on off the chain, and mines more than that many empty ones in their place. */
  async reorganise(fromHeight: number): Promise<void> {
    const count = (await this.rpc('getblockcount')) - fromHeight + 2;
    await this.rpc('invalidateblock', await this.rpc('getblockhash', fromHeight));
    // Another reward, so that no block is the same as the one that it replaces.
    const miner = await this.address();
    for (let mined = 0; mined < count; mined++) await this.rpc('generateblock', miner, []);
  }

  /** Pays from a stranger's coins, with the change last. The wallet then leaves what it has paid alone. */
  async pay(...payments: Payment[]): Promise<Outpoint[]> {
    // The wallet's own choice is now and then a random recent height, and Bitcoin Knots refuses a lock time of 21.
    const options = { change_position: payments.length, locktime: 0 };
    const { txid } = await this.rpc('send', payments.map(toOutput), null, 'unset', 2, options);
    // The wallet reports success even if the mempool has refused the transaction.
    await this.rpc('getmempoolentry', txid);
    const coins = payments.map((_payment, vout) => ({ txid, vout }));
    await this.rpc(
      'lockunspent',
      false,
      coins.filter(({ vout }) => payments[vout]![0] !== 'data'),
      true,
    );
    return coins;
  }

  /** Signs a transaction with exactly these inputs and outputs. What is left over is its fee. */
  async sign(inputs: Outpoint[], ...payments: Payment[]): Promise<{ txid: string; hex: string }> {
    const unsigned = await this.rpc('createrawtransaction', inputs, payments.map(toOutput), 0, true);
    const { hex } = await this.rpc('signrawtransactionwithwallet', unsigned);
    return { hex, txid: (await this.rpc('decoderawtransaction', hex)).txid };
  }

  /** As `sign`, for a sender that tells the service first. */
  async signed(inputs: Outpoint[], ...payments: Payment[]): Promise<Signed> {
    const { txid: hash, hex: raw } = await this.sign(inputs, ...payments);
    return { raw, hash, send: () => this.rpc('sendrawtransaction', raw, 0) };
  }

  /** Signs and sends it, and gives its id. */
  async spend(inputs: Outpoint[], ...payments: Payment[]): Promise<string> {
    return this.rpc('sendrawtransaction', (await this.sign(inputs, ...payments)).hex, 0);
  }
}

function toOutput([address, amount]: Payment): object {
  return { [address]: amount };
}
