import { base58 } from '@scure/base';
import * as kit from '@solana/kit';

export type Version = 'legacy' | 0 | 1;

export interface Nonce {
  account: kit.Address;
  value: string;
}

export interface Table {
  address: kit.Address;
  addresses: kit.Address[];
}

export interface Terms {
  version?: Version;
  blockhash: string;
  /** In place of the blockhash. The fee's payer is its authority. */
  nonce?: Nonce;
  table?: Table;
}

/** As a node gives it in JSON, with the accounts that were loaded from tables. */
export interface Message {
  recentBlockhash: string;
  instructions: { programIdIndex: number; accounts: number[]; data: string }[];
  loaded: { writable: string[]; readonly: string[] };
}

export interface Signed {
  transaction: kit.Transaction;
  raw: string;
  hash: string;
  signatures: string[];
  keys: kit.Address[];
  version: Version;
  message: Message;
}

export async function sign(
  payer: kit.KeyPairSigner,
  instructions: kit.Instruction[],
  { version = 0, blockhash, nonce, table }: Terms,
): Promise<Signed> {
  const blank: any = kit.createTransactionMessage({ version } as any);
  const limits = version === 1 && {
    config: { computeUnitLimit: 200_000, loadedAccountsDataSizeLimit: 1_000_000 },
  };
  let draft: any = kit.appendTransactionMessageInstructions(
    instructions,
    kit.setTransactionMessageFeePayerSigner(payer, { ...blank, ...limits }),
  );
  if (table)
    draft = kit.compressTransactionMessageUsingAddressLookupTables(draft, {
      [table.address]: table.addresses,
    });
  draft = nonce
    ? kit.setTransactionMessageLifetimeUsingDurableNonce(
        {
          nonce: nonce.value as kit.Nonce,
          nonceAccountAddress: nonce.account,
          nonceAuthorityAddress: payer.address,
        },
        draft,
      )
    : { ...draft, lifetimeConstraint: { blockhash, lastValidBlockHeight: 0n } };

  const transaction = await kit.signTransactionMessageWithSigners(draft);
  const signatures = Object.values(transaction.signatures).map((bytes) => base58.encode(bytes!));
  const compiled: any = kit.compileTransactionMessage(draft);
  const [lookup] = compiled.addressTableLookups ?? [];
  const load = (indexes: number[] = []) => indexes.map((index) => table!.addresses[index]!);
  const loaded = { writable: load(lookup?.writableIndexes), readonly: load(lookup?.readonlyIndexes) };
  const keys = [...compiled.staticAccounts, ...loaded.writable, ...loaded.readonly];
  const indexed = (draft.instructions as kit.Instruction[]).map(
    ({ programAddress, accounts = [], data = [] }) => ({
      programIdIndex: keys.indexOf(programAddress),
      accounts: accounts.map(({ address }) => keys.indexOf(address)),
      data: base58.encode(Uint8Array.from(data)),
    }),
  );
  return {
    transaction,
    raw: kit.getBase64EncodedWireTransaction(transaction),
    hash: signatures[0]!,
    signatures,
    keys,
    version,
    message: { recentBlockhash: compiled.lifetimeToken, instructions: indexed, loaded },
  };
}
