import { inspect } from 'node:util';
import { base58 } from '@scure/base';
import { getAdvanceNonceAccountInstruction } from '@solana-program/system';
import { getTransferInstruction } from '@solana-program/token-2022';
import * as kit from '@solana/kit';
import type { Asset } from '../../../src/domain';
import type { TransactionReader } from '../../../src/providers';
import { connect } from '../../contract/families';
import { CALL } from '../../contract/reading';
import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { RpcError } from '../../support/rpc-server';
import {
  accountOf,
  type Mint,
  type Sendable,
  SOL,
  TOKEN,
  VmChain,
  type Wallet,
} from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';

const chain = new VmChain();
let node: VmNode;
let reader: TransactionReader;
let assets: Asset[];
let X: Wallet;
let T: Mint;
let TAXED: Mint;
let A: string;
let B: string;

cleanUpAfterSuite();
beforeAll(async () => {
  X = await chain.wallet(1000n * SOL);
  [T, TAXED] = [await chain.mint(X), await chain.mint(X, 100)];
  node = await started(new VmNode(chain).listen());
  const token = ({ address }: Mint) => ({ contract: address, decimals: 6 });
  const connection = connect(
    node.chain({ assets: { SOL: { native: true }, T: token(T), TAXED: token(TAXED) } }),
  );
  reader = connection.adapter.transactions;
  assets = connection.chain.assets.map((asset, id) => ({ ...asset, id }));
});
beforeEach(async () => {
  [A, B] = [(await chain.wallet()).address, (await chain.wallet()).address];
  chain.mine();
  node.onCall = (_call, honest) => honest();
});

const read = (raw: string) => reader.readSigned(raw, assets, CALL);
const paying = (to: string, amount: bigint, mint?: Mint) => ({
  to,
  contract: mint?.address ?? null,
  rawAmount: String(amount),
  memo: null,
});
const callTo = (program: string, ...data: number[]) => ({
  programAddress: kit.address(program),
  data: Uint8Array.from(data),
});

async function run({ hash, send }: Sendable): Promise<any> {
  expect(send()).toBe(true);
  const inclusion = { txHash: hash, blockHeight: chain.mine(), blockHash: null, replaces: null };
  return (await reader.examine(1, [inclusion], assets, CALL))[0];
}

describe('a signed Solana transaction', () => {
  it.each(['legacy', 0, 1] as const)(
    'of version %s is read with no call, as its node later tells it',
    async (version) => {
      const signed = await chain.signPayments(X, [{ to: A, amount: SOL }], { version });
      const calls = node.calls.length;
      const result = await read(signed.raw);
      const payment = paying(A, SOL);
      expect(result).toEqual({
        txHash: signed.hash,
        from: X.address,
        nonce: null,
        request: {
          payment,
          paysOnly: [null],
          isRelayed: false,
          expiresAfter: chain.blocks.at(-1)!.blockhash,
        },
        payments: [payment],
      });
      expect(await read(base58.encode(Buffer.from(signed.raw, 'base64')))).toEqual(result);
      expect(node.calls).toHaveLength(calls);
      expect((await run(signed)).full.request).toEqual(result.request);
    },
  );

  it('may be a batch with harmless extras, of which each payment gets its sender', async () => {
    const signed = await chain.sign(X, [
      callTo('ComputeBudget111111111111111111111111111111', 3, 1, 0, 0, 0, 0, 0, 0, 0),
      ...(await chain.deposit(X, A, T, 5n)),
      ...(await chain.deposit(X, B, T, 7n)),
      callTo('MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr', 104, 105),
    ]);
    const { request, payments } = await read(signed.raw);
    expect(request).toMatchObject({ payment: null, paysOnly: [T.address] });
    expect(payments).toEqual([paying(A, 5n, T), paying(B, 7n, T)]);
    const { full } = await run(signed);
    expect(full.request).toEqual(request);
    expect(full.payments).toHaveLength(2);
    for (const [to, rawAmount] of [
      [A, '5'],
      [B, '7'],
    ])
      expect(full.payments).toContainEqual(expect.objectContaining({ from: X.address, to, rawAmount }));
  });

  it("only pays with a memo of version 4, which today's libraries write", async () => {
    const memo = callTo('Memo4c2pN8afCj432Lb7RMVKi9PbQnnW7ewFFaV3oAH', 104, 105);
    const { request } = await read((await chain.sign(X, [chain.pay(X, A, SOL), memo])).raw);
    expect(request).toMatchObject({ payment: paying(A, SOL), paysOnly: [null] });
  });

  it.each<[string, () => Promise<Sendable>, () => (string | null)[]]>([
    [
      'a token that may keep a fee',
      () => chain.signPayments(X, [{ to: A, amount: 100n, mint: TAXED }]),
      () => [TAXED.address],
    ],
    [
      'a token account whose owner it does not name',
      async () => {
        const [source, destination] = [await accountOf(X.address, T), await accountOf(A, T)];
        return chain.sign(X, [
          getTransferInstruction(
            { source, destination, authority: X, amount: 1n },
            { programAddress: TOKEN },
          ),
        ]);
      },
      () => [T.address],
    ],
    [
      'accounts in a lookup table',
      async () => {
        const table = await chain.table([A, T.address]);
        return chain.signPayments(
          X,
          [
            { to: A, amount: SOL },
            { to: B, amount: 1n, mint: T },
          ],
          { table },
        );
      },
      () => [null],
    ],
  ])('only pays, but shows no payments, with %s', async (_name, sign, paysOnly) => {
    expect(await read((await sign()).raw)).toMatchObject({
      request: { payment: null, paysOnly: paysOnly() },
      payments: null,
    });
  });

  it('has the accounts of its lookup table once it is mined', async () => {
    const table = await chain.table([A, T.address]);
    const { full } = await run(await chain.signPayments(X, [{ to: A, amount: 3n, mint: T }], { table }));
    expect(full.request).toMatchObject({ payment: paying(A, 3n, T), paysOnly: [T.address] });
  });

  it.each([
    ['calls another program', callTo('Stake11111111111111111111111111111111111111'), false],
    ['approves a delegate', callTo(TOKEN, 4, 1, 0, 0, 0, 0, 0, 0, 0), false],
    ['carries a signed order', callTo('Ed25519SigVerify111111111111111111111111111', 0, 0), true],
  ])('does more than pay if it %s', async (_name, instruction, isRelayed) => {
    const { request, payments } = await read((await chain.sign(X, [chain.pay(X, A, SOL), instruction])).raw);
    expect([request.paysOnly, request.payment, request.isRelayed, payments]).toEqual([
      undefined,
      null,
      isRelayed,
      null,
    ]);
  });

  it("is known to only pay after it has failed, also where the node's index lacks it", async () => {
    const signed = await chain.signPayments(X, [{ to: A, amount: 10n ** 6n * SOL }]);
    const { request } = await read(signed.raw);
    node.onCall = ({ method }, honest) => (method === 'getTransaction' ? null : honest());
    const { basic, full } = await run(signed);
    expect([basic.failure, basic.request, full.request]).toEqual([
      'The transaction failed',
      request,
      request,
    ]);
  });

  it('has its durable nonce as its input, and no deadline, also while the provider is down', async () => {
    const nonce = await chain.nonce(X);
    const signed = await chain.signPayments(X, [{ to: A, amount: SOL }], { nonce });
    const { request } = await read(signed.raw);
    const inputs = [`${nonce.account}:${nonce.value}`];
    expect(request).toEqual({ payment: paying(A, SOL), paysOnly: [null], isRelayed: false, inputs });
    expect((await run(signed)).full.request).toEqual(request);

    node.onCall = () => Promise.reject(new RpcError(-32603, 'Down', 503));
    const { adapter } = connect(node.chain());
    expect((await adapter.transactions.readSigned(signed.raw, assets, CALL)).request).toEqual(request);
  });

  it('is not durable if it advances a nonce and names a recent blockhash', async () => {
    const { account } = await chain.nonce(X);
    const advance = getAdvanceNonceAccountInstruction({ nonceAccount: account, nonceAuthority: X });
    const { request } = await read((await chain.sign(X, [advance, chain.pay(X, A, SOL)])).raw);
    expect([request.inputs, request.expiresAfter]).toEqual([undefined, chain.blocks.at(-1)!.blockhash]);
  });

  it.each<[string, (bytes: Buffer) => Buffer, string]>([
    ['is empty', () => Buffer.alloc(0), 'must be a Solana transaction'],
    ['is cut short', (bytes) => bytes.subarray(0, 100), 'must be a Solana transaction'],
    ['is of a newer version', (bytes) => bytes.fill(0x82, 65, 66), 'at most version 1'],
    ['is too long', () => Buffer.alloc(5000), 'is longer than'],
    ['has trailing bytes', (bytes) => Buffer.concat([bytes, Buffer.of(0)]), 'bytes after its end'],
    ['is not signed', (bytes) => bytes.fill(0, 1, 65), "lacks the fee payer's signature"],
    [
      'was changed after signing',
      (bytes) => bytes.fill(9, bytes.length - 3, bytes.length - 2),
      'does not match',
    ],
  ])('is refused, with none of its bytes, if it %s', async (_name, change, reason) => {
    const { raw, hash } = await chain.signPayments(X, [{ to: A, amount: SOL }]);
    const error = await read(change(Buffer.from(raw, 'base64')).toString('base64')).catch(
      (each: unknown) => each,
    );
    expect(error).toMatchObject({
      fields: [{ field: 'rawTransaction', message: expect.stringContaining(reason) }],
    });
    expect(error).not.toHaveProperty('cause');
    for (const part of [raw.slice(4, 24), hash]) expect(inspect(error, { depth: null })).not.toContain(part);
  });
});
