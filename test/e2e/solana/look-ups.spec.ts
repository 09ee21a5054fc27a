import {
  getAdvanceNonceAccountInstruction,
  getWithdrawNonceAccountInstruction,
} from '@solana-program/system';
import type { TransactionQuery } from '../../../src/providers';
import { connect } from '../../contract/families';
import { CALL } from '../../contract/reading';
import { started } from '../../support/cleanup';
import { RpcError } from '../../support/rpc-server';
import type { Nonce } from '../../support/solana/signing';
import { type Sendable, SOL, VmChain, type Wallet } from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';

const ABSENT = { kind: 'absent', sent: null };
const WAITING = { ...ABSENT, isWaiting: true };
const MINUTE_MS = 60_000;

let chain: VmChain;
let node: VmNode;
let connection: ReturnType<typeof connect>;
let X: Wallet;
let to: string;

beforeEach(async () => {
  chain = new VmChain();
  X = await chain.wallet(1000n * SOL);
  to = (await chain.wallet()).address;
  node = await started(new VmNode(chain).listen());
  connection = connect(node.chain());
});

function mine(blocks: number, skipped = 0) {
  for (let count = 0; count < blocks; count++) chain.mine(skipped);
}

/** As a watch that began a moment ago asks. */
async function queryOf({ raw }: Sendable, more: Partial<TransactionQuery> = {}): Promise<TransactionQuery> {
  const { txHash, request } = await connection.adapter.transactions.readSigned(raw, [], CALL);
  const { inputs, expiresAfter } = request;
  const start = { sinceHeight: chain.slot, startedAtMs: Date.now() - 10_000 };
  return { txHash, sender: null, block: null, isSigned: true, inputs, expiresAfter, ...start, ...more };
}

const lookUpAll = async (queries: TransactionQuery[]) =>
  (await connection.adapter.transactions.lookUp(queries, CALL)).results;
const lookUp = async (query: TransactionQuery) => (await lookUpAll([query]))[0];
const dead = () => ({ ...ABSENT, isDead: true, searchedTo: chain.slot });

async function callsOf(work: () => Promise<unknown>): Promise<number> {
  const before = node.calls.length;
  await work();
  return node.calls.length - before;
}

/** As a node with a hole in its indexes. */
function unlist(txHash: string) {
  node.onCall = async ({ method }, honest) => {
    const answer = await honest();
    if (method === 'getSignatureStatuses') return { ...answer, value: [null] };
    return method === 'getSignaturesForAddress'
      ? answer.filter((each: any) => each.signature !== txHash)
      : answer;
  };
}

describe('a Solana transaction with a recent blockhash', () => {
  const payment = (terms = {}) => chain.signPayments(X, [{ to, amount: SOL }], terms);

  it('waits at three calls for any number of them, and is dead only when its life is over', async () => {
    const signed = await payment();
    const query = await queryOf(signed, { deadline: 1 });
    mine(100);
    const other = await queryOf(await payment());
    expect(await lookUp(query)).toEqual(WAITING);
    expect(await callsOf(() => lookUpAll([query, other]))).toBe(3);
    mine(50);
    expect(await lookUp(query)).toEqual(WAITING);
    mine(10);
    expect(await lookUpAll([query, other])).toEqual([dead(), WAITING]);
    expect(signed.send()).toBe(false);
    expect(await callsOf(() => lookUp(query))).toBe(4);
  });

  it('is found in the last block of its life, though the index lacks it', async () => {
    const signed = await payment();
    const query = await queryOf(signed);
    mine(150);
    expect(signed.send()).toBe(true);
    const blockHeight = chain.mine(3);
    mine(20);
    unlist(signed.hash);
    expect(await lookUp(query)).toMatchObject({ kind: 'mined', blockHeight, final: true });
  });

  it('is not dead while the node calls its hash valid, or has lost a block of its life', async () => {
    const query = await queryOf(await payment());
    mine(170);
    node.onCall = ({ method }, honest) => (method === 'isBlockhashValid' ? { value: true } : honest());
    expect(await lookUp(query)).toEqual(WAITING);
    node.onCall = (_call, honest) => honest();
    node.view = () => chain.blocks.filter(({ slot }) => slot !== 20);
    expect(await lookUp(query)).toEqual({ kind: 'inconclusive' });
  });

  it('holds up no other watch if the node refuses its search', async () => {
    const query = await queryOf(await payment());
    mine(170);
    const other = await queryOf(await payment());
    node.onCall = ({ method }, honest) =>
      method === 'getBlocks' ? Promise.reject(new RpcError(-32001, 'Cleaned up')) : honest();
    expect(await lookUpAll([query, other])).toEqual([{ kind: 'inconclusive' }, WAITING]);
  });

  it('waits if its hash is newer than the node, at first with no search', async () => {
    mine(5);
    const query = await queryOf(await payment());
    node.view = () => chain.blocks.slice(0, 3);
    expect(await lookUp({ ...query, startedAtMs: Date.now() + MINUTE_MS })).toEqual(WAITING);
    expect(node.callsTo('getBlocks')).toEqual([]);
    expect(await lookUp(query)).toEqual(WAITING);
  });

  it.each([
    ['is in no block', () => ({ blockhash: to }), 0],
    ['is of a block that the node has pruned', () => ({}), 5],
  ])(
    'is neither dead nor waiting if its hash %s, and is not searched for again',
    async (_name, terms, oldestKept) => {
      const query = await queryOf(await payment(terms()), { startedAtMs: Date.now() - 9 * MINUTE_MS });
      mine(170);
      node.oldestKept = oldestKept;
      expect(await lookUp(query)).toEqual(ABSENT);
      expect(await callsOf(() => lookUp(query))).toBe(4);
    },
  );

  it('is proved dead days later, with bounded work, although the height at its start was stale', async () => {
    mine(300, 60);
    const signed = await payment();
    const startedAt = chain.slot;
    mine(170);
    mine(3000, 60);
    const timeMsAt = (slot: number) => Date.now() - (chain.slot - slot) * 1000;
    for (const block of chain.blocks) block.blockTime = Math.floor(timeMsAt(block.slot) / 1000);
    const query = await queryOf(signed, { sinceHeight: 1, startedAtMs: timeMsAt(startedAt) });
    expect(await callsOf(async () => expect(await lookUp(query)).toEqual(dead()))).toBeLessThan(400);
  });

  it('has its search go on in the next look-up, if its hash is old', async () => {
    const signed = await payment();
    mine(520);
    const query = await queryOf(signed);
    expect(await lookUp(query)).toEqual(WAITING);
    expect(await callsOf(async () => expect(await lookUp(query)).toEqual(dead()))).toBeLessThan(200);
  });
});

describe('a Solana transaction with a durable nonce', () => {
  let nonce: Nonce;
  let signed: Sendable;
  let query: TransactionQuery;

  const current = () => ({ ...nonce, value: chain.nonceAt(nonce.account)! });
  const paying = (amount: bigint) => chain.signPayments(X, [{ to, amount }], { nonce: current() });
  const advance = () => getAdvanceNonceAccountInstruction({ nonceAccount: nonce.account, nonceAuthority: X });
  const close = () =>
    getWithdrawNonceAccountInstruction({
      nonceAccount: nonce.account,
      recipientAccount: X.address,
      nonceAuthority: X,
      withdrawAmount: chain.vm.getBalance(nonce.account)!,
    });

  function land({ hash, send }: Sendable) {
    expect(send()).toBe(true);
    return { by: hash, block: { height: chain.mine(), hash: null } };
  }

  async function examine({ by, block }: ReturnType<typeof land>): Promise<any> {
    const inclusion = {
      txHash: by,
      blockHeight: block.height,
      blockHash: null,
      replaces: null,
      spendsOneOf: query.inputs!,
    };
    return (await connect(node.chain()).adapter.transactions.examine(1, [inclusion], [], CALL))[0];
  }

  beforeEach(async () => {
    nonce = await chain.nonce(X);
    signed = await paying(SOL);
    query = await queryOf(signed, { deadline: 1 });
  });

  it('outlives any deadline, at three calls for a look-up', async () => {
    mine(400);
    expect(
      await callsOf(async () => expect(await lookUp(query)).toEqual({ ...ABSENT, searchedTo: chain.slot })),
    ).toBe(3);
    land(signed);
    expect(await lookUp(query)).toMatchObject({ kind: 'mined' });
  });

  it.each<[string, () => Promise<Sendable>, object]>([
    ['another payment', () => paying(2n * SOL), { failure: null, isCancellation: false }],
    ['one that failed', () => paying(10n ** 6n * SOL), { failure: 'The transaction failed' }],
    ['a durable cancellation', () => chain.sign(X, [], { nonce }), { isCancellation: true }],
    ['an ordinary cancellation', () => chain.sign(X, [advance()]), { isCancellation: true }],
    ['the closing of its account', () => chain.sign(X, [close()]), { isCancellation: false }],
  ])('is displaced by %s, whatever else names the account', async (_name, rival, execution) => {
    land(await chain.signPayments(X, [{ to: nonce.account, amount: 1n }]));
    land(await chain.sign(X, [advance(), chain.pay(X, to, 10n ** 6n * SOL)]));
    const user = land(await rival());
    for (let count = 0n; count < 3n && current().value; count++) land(await paying(SOL + count));
    node.mostSignatures = 3;

    for (const sinceHeight of [query.sinceHeight, chain.slot])
      expect(await lookUp({ ...query, sinceHeight })).toEqual({ kind: 'displaced', ...user, final: true });
    expect((await examine(user)).full).toMatchObject({ ...execution, request: { inputs: query.inputs } });
    expect(signed.send()).toBe(false);
  });

  it('is not replaced by one that names the same recent blockhash, while both can be mined', async () => {
    const naming = (amount: bigint) => chain.sign(X, [advance(), chain.pay(X, to, amount)]);
    const [ours, other] = [await naming(SOL), await naming(2n * SOL)];
    query = { ...query, inputs: [`${nonce.account}:${chain.blocks.at(-1)!.blockhash}`] };
    expect(await examine(land(other))).toBeNull();
    land(ours);
  });

  it('has a replacement denied that used a later value', async () => {
    land(await paying(2n * SOL));
    expect(await examine(land(await chain.sign(X, [advance()])))).toEqual({ kind: 'denied' });
  });

  it("is not displaced by the nonce's next user, where the node's indexes lack it", async () => {
    land(signed);
    land(await paying(2n * SOL));
    unlist(signed.hash);
    expect(await lookUp(query)).toEqual(ABSENT);
  });

  it("is found in the account's history, where the node has no status of it", async () => {
    const { block } = land(signed);
    unlist('nothing');
    expect(await lookUp(query)).toMatchObject({ kind: 'mined', blockHeight: block.height });
  });

  it('is not displaced by what came before a value that is not final yet', async () => {
    const finalized = chain.blocks.slice();
    land(await paying(2n * SOL));
    const next = await queryOf(await paying(3n * SOL));
    node.view = () => finalized;
    const data = [Buffer.alloc(32).toString('base64'), 'base64'];
    node.onCall = async ({ method, params }, honest) => {
      const answer = await honest();
      if (method === 'getMultipleAccounts' && params[1].commitment === 'finalized')
        answer.value[0].data = data;
      return answer;
    };
    expect(await lookUp(next)).toEqual(ABSENT);
    expect(node.callsTo('getSignaturesForAddress')).toEqual([]);
  });
});
