import { Address, Asset as ClassicAsset, Keypair, scValToNative, StrKey, xdr } from '@stellar/stellar-base';
import { z } from 'zod';
import type { BalanceQuery } from '../../balance-reader';
import { accountKey } from '../ledger-entries';

/** The entry that stores a balance. Undefined for a contract token, which keeps them wherever it likes. */
export function balanceKey({ address, asset }: BalanceQuery): string | undefined {
  const [code, issuer] = asset.fullName?.split(':') ?? [];
  const classic = asset.native ? ClassicAsset.native() : code && new ClassicAsset(code, issuer);
  if (!classic) return undefined;
  if (StrKey.isValidContract(address)) {
    const data = new xdr.LedgerKeyContractData({
      contract: new Address(String(asset.contract)).toScAddress(),
      key: xdr.ScVal.scvVec([xdr.ScVal.scvSymbol('Balance'), new Address(address).toScVal()]),
      durability: xdr.ContractDataDurability.persistent(),
    });
    return xdr.LedgerKey.contractData(data).toXDR('base64');
  }
  if (asset.native) return accountKey(address);
  const accountId = Keypair.fromPublicKey(address).xdrAccountId();
  const line = new xdr.LedgerKeyTrustLine({ accountId, asset: classic.toTrustLineXDRObject() });
  return xdr.LedgerKey.trustline(line).toXDR('base64');
}

/** Null if the entry cannot be decoded. */
export function balanceIn(entryXdr: string): bigint | null {
  try {
    const entry = xdr.LedgerEntryData.fromXDR(entryXdr, 'base64');
    if (entry.switch().name === 'account') return entry.account().balance().toBigInt();
    if (entry.switch().name === 'trustline') return entry.trustLine().balance().toBigInt();
    return z.object({ amount: z.bigint() }).parse(scValToNative(entry.contractData().val())).amount;
  } catch {
    return null;
  }
}
