import { encode } from '../../../src/providers/tron/transactions/protobuf';
import { decodeSigned } from '../../../src/providers/tron/transactions/signed';
import { sentOf } from '../../../src/providers/tron/transactions/tron-execution';
import { bodySchema } from '../../../src/providers/tron/node/wire';
import { openAdapter } from '../../support/adapter-setup';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { describeWithRecordings, recording, recordingsIn } from '../../support/recordings';
import { signOnTron } from '../../support/tron/signing';
import { tronAddress, TronChain, USDT } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';

const [HOT, PAYEE] = [tronAddress('hot wallet'), tronAddress('payee')];
const refusal = (words: string) => ({
  fields: [{ field: 'rawTransaction', message: expect.stringContaining(words) }],
});
type Signed = Awaited<ReturnType<typeof signOnTron>>;

describe('a signed Tron transaction', () => {
  const chain = new TronChain();
  let node: TronNode;
  let opened: ReturnType<typeof openAdapter>;
  const read = (raw: string | object) =>
    opened.adapter.transactions.readSigned(
      typeof raw === 'string' ? raw : JSON.stringify(raw),
      opened.assets,
      opened.call,
    );
  const payment = (referenceId?: string) => signOnTron(chain, chain.usdt(HOT, PAYEE, 5n), referenceId);

  cleanUpAfterSuite();
  beforeAll(async () => {
    chain.mineEmpty(5);
    node = await started(new TronNode(chain).listen());
    opened = openAdapter(node.chain({ traces: false }));
  });

  it('reads alike in each encoding, and as a node tells of it', async () => {
    const { raw, json, hash, send } = await payment(chain.blocks[1]!.id);
    const { txHash, payments, ...sent } = await read(raw);
    expect([txHash, payments]).toEqual([hash, [{ to: PAYEE, contract: USDT, rawAmount: '5', memo: null }]]);
    expect(sent).toMatchObject({
      from: HOT,
      request: { paysOnly: [USDT], deadline: json.raw_data.expiration },
    });
    // Some libraries write out the fields that are zero.
    const [contract] = structuredClone(json.raw_data.contract);
    Object.assign(contract!.parameter.value, { call_value: 0, call_token_value: 0, token_id: '0' });
    const zeros = { contract: [{ ...contract, Permission_id: 0 }], data: '', fee_limit: 0 };
    for (const other of [json, { transaction: raw }, { ...json, raw_data: { ...json.raw_data, ...zeros } }])
      expect(await read(other)).toEqual(await read(raw));
    send();
    const { results } = await opened.adapter.transactions.lookUp(
      [{ txHash, sender: null, block: null }],
      opened.call,
    );
    expect(results).toMatchObject([{ kind: 'mined', sent }]);
  });

  it.each<[string, (signed: Signed) => string | object, string]>([
    ['it is cut', ({ raw }) => raw.slice(0, -2), 'cannot be read'],
    ['a byte follows it', ({ raw }) => `${raw}00`, 'cannot be read'],
    ['a field follows it', ({ raw }) => `${raw}3001`, 'cannot be read'],
    ['it is only raw_data_hex', ({ json }) => json.raw_data_hex, 'cannot be read'],
    ['it has no signature', ({ json }) => ({ ...json, signature: [] }), 'not signed'],
    [
      'its raw_data was changed',
      ({ json }) => ({ ...json, raw_data: { ...json.raw_data, expiration: 1 } }),
      'differs',
    ],
    ['it is larger than a node takes', ({ raw }) => raw + '1200'.repeat(600_000), 'is larger than'],
    [
      'it is JSON of countless items',
      ({ json }) => ({ ...json, signature: Array(5000).fill(0) }),
      'is larger than',
    ],
    ['its txID is another', ({ json }) => ({ ...json, txID: 'ab'.repeat(32) }), 'differs'],
    [
      'a node would give it another id',
      ({ json }) =>
        encode('Transaction', { raw_data: Buffer.from(`1800${json.raw_data_hex}`, 'hex') }).toString('hex'),
      'not certain',
    ],
  ])('is refused if %s', async (_name, bend, words) => {
    await expect(read(bend(await payment()))).rejects.toMatchObject(refusal(words));
  });

  it("is refused for another network's block, but not for one that the node has yet to see, nor in an outage", async () => {
    const idAt = (height: number) => height.toString(16).padStart(16, '0') + 'b'.repeat(48);
    for (const height of [2, 30_000])
      await expect(read((await payment(idAt(height))).raw)).rejects.toMatchObject(refusal('another network'));
    expect(await read((await payment(idAt(chain.height + 3))).raw)).toMatchObject({ from: HOT });
    node.onRequest = () => ({ status: 500 });
    expect(await read((await payment(idAt(2))).raw)).toMatchObject({ from: HOT });
  });
});

describeWithRecordings("signed transactions of Tron's mainnet", () => {
  it('have the id and the request that nodes gave, from hex and from JSON', () => {
    const all = [
      ...recordingsIn('tron/gem-core', 'transaction_'),
      ...recordingsIn('tron/metamask-snap', '-transfer'),
      ...recording('tron/blockatlas/accounts_txs_response.json').data,
    ].filter(({ raw_data_hex, signature }) => raw_data_hex && signature);
    expect(all.length).toBeGreaterThan(30);
    for (const json of all) {
      const [raw_data, ...signature] = [json.raw_data_hex, ...json.signature].map((each) =>
        Buffer.from(each, 'hex'),
      );
      const fromHex = decodeSigned(encode('Transaction', { raw_data, signature }).toString('hex'), []);
      const sent = sentOf(bodySchema.parse(json));
      expect(fromHex).toMatchObject({ txHash: json.txID, request: sent.request });
      if (!['TransferContract', 'TriggerSmartContract'].includes(json.raw_data.contract[0].type)) continue;
      expect(decodeSigned(JSON.stringify(json), [])).toEqual({ ...fromHex, from: sent.from });
    }
  });
});
