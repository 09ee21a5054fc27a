import type { Hex } from 'viem';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { keccak256 } from 'viem/utils';
import { type Anvil, ANVIL_CHAIN_ID, callData } from '../../tools/devkit/anvil';

/** A transaction that no node has yet. */
export interface Signed {
  raw: string;
  hash: string;
  send: () => Promise<unknown>;
}

const GWEI = 10n ** 9n;

export function tokenTransfer(token: string, to: string, rawAmount: bigint): object {
  return { to: token, data: callData('Token', 'transfer', to, rawAmount) };
}

/** A call of the `Batch` contract, which pays from its own tokens. */
export function batchPayment(batch: string, token: string, payments: [string, bigint][]): object {
  const [payees, amounts] = [payments.map(([to]) => to), payments.map(([, rawAmount]) => rawAmount)];
  return { to: batch, data: callData('Batch', 'pay', token, payees, amounts) };
}

/** A key of its own, which signs apart from the node, as an exchange's wallet does. */
export class EvmWallet {
  readonly account = privateKeyToAccount(generatePrivateKey());
  readonly address = this.account.address.toLowerCase();
  private signedCount = 0n;

  constructor(private readonly anvil: Anvil) {}

  static async funded(anvil: Anvil): Promise<EvmWallet> {
    const wallet = new EvmWallet(anvil);
    await anvil.fund(wallet.address);
    return wallet;
  }

  /** Each transaction offers more than the last, so it can replace any earlier one. `fields` are viem's. */
  async sign(nonce: number, fields: Record<string, any>): Promise<Signed> {
    const price = ++this.signedCount * 10n * GWEI;
    const fees = 'gasPrice' in fields ? {} : { maxFeePerGas: price, maxPriorityFeePerGas: price };
    const transaction = { chainId: ANVIL_CHAIN_ID, gas: 12_000_000n, nonce, ...fees, ...fields };
    const raw: Hex = await this.account.signTransaction(transaction as any);
    return { raw, hash: keccak256(raw), send: () => this.send(raw, nonce) };
  }

  cancel(nonce: number): Promise<Signed> {
    return this.sign(nonce, { to: this.address });
  }

  /** anvil may answer before it has mined the block, and a test that then asks for the height would miss it. */
  private async send(raw: Hex, nonce: number): Promise<string> {
    const isNext = Number(await this.anvil.rpc('eth_getTransactionCount', this.address, 'latest')) === nonce;
    const hash = await this.anvil.rpc('eth_sendRawTransaction', raw);
    if (isNext && (await this.anvil.rpc<boolean>('anvil_getAutomine'))) await this.anvil.receipt(hash);
    return hash;
  }
}
