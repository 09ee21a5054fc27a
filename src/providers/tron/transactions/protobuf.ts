import { Root } from 'protobufjs/light';

const [bytes, int64] = [(id: number) => ({ type: 'bytes', id }), (id: number) => ({ type: 'int64', id })];

/** The messages that a payment consists of, with the names and numbers of Tron's protocol. */
const root = Root.fromJSON({
  nested: {
    Transaction: {
      fields: {
        raw_data: bytes(1),
        signature: { ...bytes(2), rule: 'repeated' },
        ret: { ...bytes(5), rule: 'repeated' },
      },
    },
    Raw: {
      fields: {
        ref_block_bytes: bytes(1),
        ref_block_num: int64(3),
        ref_block_hash: bytes(4),
        expiration: int64(8),
        auths: { ...bytes(9), rule: 'repeated' },
        data: bytes(10),
        contract: { type: 'Contract', id: 11, rule: 'repeated' },
        scripts: bytes(12),
        timestamp: int64(14),
        fee_limit: int64(18),
      },
    },
    Contract: {
      fields: {
        type: { type: 'int32', id: 1 },
        parameter: { type: 'Any', id: 2 },
        provider: bytes(3),
        ContractName: bytes(4),
        Permission_id: { type: 'int32', id: 5 },
      },
    },
    Any: { fields: { type_url: { type: 'string', id: 1 }, value: bytes(2) } },
    TransferContract: { fields: { owner_address: bytes(1), to_address: bytes(2), amount: int64(3) } },
    TransferAssetContract: { fields: { owner_address: bytes(2) } },
    TriggerSmartContract: {
      fields: {
        owner_address: bytes(1),
        contract_address: bytes(2),
        call_value: int64(3),
        data: bytes(4),
        call_token_value: int64(5),
        token_id: int64(6),
      },
    },
  },
});

export const CONTRACT_NUMBERS = { TransferContract: 1, TransferAssetContract: 2, TriggerSmartContract: 31 };

type Name = 'Transaction' | 'Raw' | keyof typeof CONTRACT_NUMBERS;

/** Numbers of 64 bits come as strings. Throws on what it cannot decode. */
export function decode(name: Name, encoded: Buffer): Record<string, unknown> {
  const type = root.lookupType(name);
  return type.toObject(type.decode(encoded), { longs: String });
}

/** Writes as a node does: in the order of the fields' numbers, and without those that are zero. */
export function encode(name: Name, fields: object): Buffer {
  const type = root.lookupType(name);
  return Buffer.from(type.encode(type.fromObject(fields)).finish());
}
