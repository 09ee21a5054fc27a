import { Address, OutScript, RawTx, TEST_NETWORK, Transaction } from '@scure/btc-signer';
import type { CoinTransaction, ModelCoin, ModelOutput } from './coin-chain';

const ADDRESSES = Address({ ...TEST_NETWORK, bech32: 'bcrt' });

/** A model's transaction with real bytes, whose id it has. A model checks no signature, so any witness will do. */
export function signOnModel(inputs: ModelCoin[], outputs: ModelOutput[]): CoinTransaction & { raw: string } {
  const bytes = RawTx.encode({
    version: 2,
    segwitFlag: true,
    inputs: inputs.map(({ txid, vout }) => ({
      txid: Buffer.from(txid, 'hex'),
      index: vout,
      finalScriptSig: new Uint8Array(),
      sequence: 0,
    })),
    outputs: outputs.map(({ address, amount }) => ({
      amount,
      script: OutScript.encode(ADDRESSES.decode(address)),
    })),
    witnesses: inputs.map(() => [Uint8Array.of(1)]),
    lockTime: 0,
  });
  const txid = Transaction.fromRaw(bytes, { allowUnknownInputs: true }).id;
  const raw = Buffer.from(bytes).toString('hex');
  return { raw, txid, inputs, outputs: outputs.map((output, vout) => ({ ...output, txid, vout })) };
}
