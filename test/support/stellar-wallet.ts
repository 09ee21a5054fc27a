import {
  Account,
  Asset,
  FeeBumpTransaction,
  Keypair,
  nativeToScVal,
  Operation,
  type Transaction,
  TransactionBuilder,
  type xdr,
} from '@stellar/stellar-base';
import { stellarSpelling } from '../../src/providers/stellar/stellar-spelling';
import { type FakeStellar, ISSUER, PASSPHRASE, XLM } from './fake-stellar';

export const usdcTo = (destination: string, amount: string) =>
  Operation.payment({ destination, asset: new Asset('USDC', ISSUER), amount });

type Options = Partial<TransactionBuilder.TransactionBuilderOptions> & { sequence?: bigint };

/** An account on a fake Stellar network that really signs. Its sequence numbers are past 2^53, as real ones are. */
export class StellarWallet {
  private readonly key = Keypair.random();
  readonly address = this.key.publicKey();

  constructor(private readonly node: FakeStellar) {
    node.state.add(this.address, XLM, 10n ** 9n);
    node.state.sequences.set(this.address, 60_000_000n << 32n);
  }

  get nextSequence(): bigint {
    return this.node.state.sequences.get(this.address)! + 1n;
  }

  sign(operations: xdr.Operation[], { sequence = this.nextSequence, ...options }: Options = {}) {
    const builder = new TransactionBuilder(new Account(this.address, String(sequence - 1n)), {
      fee: '100',
      networkPassphrase: PASSPHRASE,
      timebounds: { minTime: 0, maxTime: 0 },
      ...options,
    });
    for (const operation of operations) builder.addOperation(operation);
    return this.signed(builder.build());
  }

  /** Pays the fee of another transaction. */
  bump({ inner }: { inner: Transaction }, fee = '200') {
    return this.signed(TransactionBuilder.buildFeeBumpTransaction(this.key, fee, inner, PASSPHRASE));
  }

  private signed(outer: Transaction | FeeBumpTransaction) {
    outer.sign(this.key);
    const inner = outer instanceof FeeBumpTransaction ? outer.innerTransaction : outer;
    const [raw, hash, innerHash] = [
      outer.toXDR(),
      outer.hash().toString('hex'),
      inner.hash().toString('hex'),
    ];
    const send = ({ succeeded = true } = {}) => {
      const bumps = inner.operations.flatMap((each) =>
        succeeded && each.type === 'bumpSequence' ? BigInt(each.bumpTo) : [],
      );
      const last = bumps.reduce((a, b) => (a > b ? a : b), BigInt(inner.sequence));
      this.node.state.sequences.set(inner.source, last);
      this.node.submit(eventsOf(inner), {
        succeeded,
        envelope: raw,
        txHash: hash,
        innerHash,
        payer: this.address,
      });
    };
    return { raw, hash, inner, send };
  }
}

function eventsOf({ source, operations, memo: { value } }: Transaction) {
  return operations.map((operation) => {
    if (operation.type !== 'payment') return null;
    const { address, memo } = stellarSpelling.destination(operation.destination, null);
    const id = memo ?? (typeof value === 'string' ? value : null);
    return {
      contract: operation.asset.contractId(PASSPHRASE),
      parties: [source, address],
      amount: BigInt(operation.amount.replace('.', '')),
      memo: id === null ? undefined : nativeToScVal(BigInt(id), { type: 'u64' }),
    };
  });
}
