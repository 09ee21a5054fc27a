import { Address, Asset, nativeToScVal, StrKey, xdr } from '@stellar/stellar-base';
import type { StellarOperation } from './fake-stellar';
import { RpcError } from './rpc-server';

/** The balances of a fake Stellar network, and the two calls that tell them. */
export class StellarState {
  /** By account, the last sequence number that it has used. */
  readonly sequences = new Map<string, bigint>();
  private readonly balances = new Map<string, bigint>();

  constructor(
    private readonly passphrase: string,
    private readonly usualContract: string,
  ) {}

  add(address: string, contract: string, amount: bigint): void {
    this.balances.set(`${address} ${contract}`, (this.balances.get(`${address} ${contract}`) ?? 0n) + amount);
  }

  apply({ name = 'transfer', contract = this.usualContract, parties, amount }: StellarOperation): void {
    if (name !== 'mint') this.add(parties[0]!, contract, -BigInt(amount));
    if (name === 'mint' || name === 'transfer') this.add(parties.at(-1)!, contract, BigInt(amount));
  }

  /** An entry that does not exist is left out. */
  entries(keys: string[]) {
    if (keys.length > 200)
      throw new RpcError(-32602, `key count (${keys.length}) exceeds maximum supported (200)`);
    return keys.flatMap((key) => {
      const entry = this.entryOf(xdr.LedgerKey.fromXDR(key, 'base64'));
      return entry ? { key, xdr: entry.toXDR('base64') } : [];
    });
  }

  simulate(transaction: string) {
    const [operation] = xdr.TransactionEnvelope.fromXDR(transaction, 'base64').v1().tx().operations();
    const call = operation!.body().invokeHostFunctionOp().hostFunction().invokeContract();
    if (String(call.functionName()) === 'decimals')
      return { results: [{ xdr: xdr.ScVal.scvU32(7).toXDR('base64') }] };
    if (String(call.functionName()) !== 'balance') return { error: 'HostError: Error(WasmVm, MissingValue)' };
    const key = `${Address.fromScVal(call.args()[0]!).toString()} ${Address.fromScAddress(call.contractAddress()).toString()}`;
    return {
      results: [{ xdr: nativeToScVal(this.balances.get(key) ?? 0n, { type: 'i128' }).toXDR('base64') }],
    };
  }

  private entryOf(key: xdr.LedgerKey): xdr.LedgerEntryData | undefined {
    if (key.switch().name === 'contractData') return this.contractEntry(key.contractData());
    const line = key.switch().name === 'trustline' ? key.trustLine() : undefined;
    const accountId = (line ?? key.account()).accountId();
    const asset = line ? Asset.fromOperation(xdr.Asset.fromXDR(line.asset().toXDR())) : Asset.native();
    const amount = this.balances.get(
      `${StrKey.encodeEd25519PublicKey(accountId.ed25519())} ${asset.contractId(this.passphrase)}`,
    );
    if (amount === undefined) return undefined;

    const [balance, zero] = [new xdr.Int64(amount), new xdr.Int64(0)];
    const common = { accountId, balance, flags: 0 };
    if (line) {
      const more = { asset: line.asset(), limit: zero, ext: new xdr.TrustLineEntryExt(0) };
      return xdr.LedgerEntryData.trustline(new xdr.TrustLineEntry({ ...common, ...more }));
    }
    const more = {
      seqNum: new xdr.Int64(this.sequences.get(StrKey.encodeEd25519PublicKey(accountId.ed25519())) ?? 0n),
      numSubEntries: 0,
      inflationDest: null,
      homeDomain: '',
      thresholds: Buffer.alloc(4),
      signers: [],
    };
    return xdr.LedgerEntryData.account(
      new xdr.AccountEntry({ ...common, ...more, ext: new xdr.AccountEntryExt(0) }),
    );
  }

  private contractEntry(data: xdr.LedgerKeyContractData): xdr.LedgerEntryData | undefined {
    const holder = Address.fromScVal(data.key().vec()![1]!).toString();
    const amount = this.balances.get(`${holder} ${Address.fromScAddress(data.contract()).toString()}`);
    if (amount === undefined) return undefined;
    const val = nativeToScVal(
      { amount, authorized: true },
      { type: { amount: ['symbol', 'i128'], authorized: ['symbol', null] } },
    );
    const entry = {
      ext: new xdr.ExtensionPoint(0),
      contract: data.contract(),
      key: data.key(),
      durability: data.durability(),
      val,
    };
    return xdr.LedgerEntryData.contractData(new xdr.ContractDataEntry(entry));
  }
}
