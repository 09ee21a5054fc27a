import { openAdapter } from '../../support/adapter-setup';
import { CoinChain, type ModelCoin, segwitAddress } from '../../support/bitcoin/coin-chain';
import { CoinNode } from '../../support/bitcoin/coin-node';
import { signOnModel } from '../../support/bitcoin/coin-wallet';
import { started } from '../../support/cleanup';

const [HOT, PAYEE] = [segwitAddress('hot'), segwitAddress('payee')];

const spell = ({ txid, vout }: ModelCoin) => `${txid}:${vout}`;
const pay = (inputs: ModelCoin[], address = PAYEE, amount = 900n) =>
  signOnModel(inputs, [{ address, amount }]);
type Attempt = ReturnType<typeof pay>;

describe('the look-up of a signed Bitcoin transaction', () => {
  let chain: CoinChain;
  let node: CoinNode;
  let coins: ModelCoin[];
  beforeEach(async () => {
    chain = new CoinChain();
    const funding = chain.payment({ address: HOT, amount: 1000n }, { address: HOT, amount: 1000n });
    chain.mine([funding]);
    coins = funding.outputs;
    node = await started(new CoinNode(chain).listen());
    node.latencyMs = 0;
  });

  /** Each call of it stands for a process that remembers nothing. */
  function open() {
    const { adapter, call } = openAdapter(node.chain());
    return async ({ txid: txHash, inputs }: Attempt, more: object = {}): Promise<any> => {
      const query = {
        txHash,
        inputs: inputs.map(spell),
        sender: null,
        block: null,
        sinceHeight: 1,
        isKnown: true,
      };
      return (await adapter.transactions.lookUp([{ ...query, ...more }], call)).results[0];
    };
  }

  /** The node has these in its mempool, and gives `raw` for their bytes. */
  function holdPending(...pending: Attempt[]): void {
    node.onCall = ({ method, params }, honest) => {
      const found = method === 'getrawtransaction' && pending.find(({ txid }) => txid === params[0]);
      return found ? { txid: found.txid, hex: found.raw } : honest();
    };
  }

  it('reads no block while its inputs are unspent, however many have been mined or pruned since', async () => {
    const lookUp = open();
    await lookUp(pay(coins));
    chain.mineEmpty(2100);
    node.pruneHeight = 2000;
    node.calls.length = 0;
    expect(await lookUp(pay(coins))).toEqual({
      kind: 'absent',
      sent: null,
      isWaiting: false,
      searchedTo: 2100,
    });
    expect(node.calls.map(({ method }) => method).sort()).toEqual([
      ...['getblockchaininfo', 'getblockchaininfo', 'getrawtransaction'],
      ...['gettxout', 'gettxout', 'gettxspendingprevout'],
    ]);
  });

  it('takes no proof from inputs that a caller typed, or that are unspent at another tip', async () => {
    const attempt = pay([coins[0]!]);
    chain.mine([attempt]);
    expect(await open()(attempt, { inputs: [spell(coins[1]!)], isKnown: false })).toMatchObject({
      kind: 'mined',
    });
    node.onCall = ({ method }, honest) =>
      method === 'gettxout' ? { bestblock: chain.blocks[1]!.hash } : honest();
    expect(await open()(attempt)).toMatchObject({ kind: 'mined' });
  });

  it.each([
    ['far below the head', 0, 300, []],
    ['far above its start', 295, 5, [289]],
  ])('finds a replacement %s, in bounded steps', async (_name, before, after, stops) => {
    const replacement = pay([coins[0]!], HOT);
    chain.mineEmpty(before);
    chain.mine([replacement]);
    chain.mineEmpty(after);
    const [lookUp, reached] = [open(), [] as number[]];
    let result;
    do {
      node.calls.length = 0;
      result = await lookUp(pay(coins), { sinceHeight: reached.at(-1) ?? 1 });
      expect(node.callsTo('getblock').length).toBeLessThan(33);
      if (result.isWaiting) reached.push(result.searchedTo);
    } while (result.kind === 'inconclusive' || result.isWaiting);
    expect([reached, result]).toMatchObject([
      stops,
      { kind: 'displaced', by: replacement.txid, final: true },
    ]);
  });

  it('does not say that it has searched blocks which the node has pruned', async () => {
    chain.mine([pay([coins[0]!], HOT)]);
    chain.mineEmpty(5);
    node.pruneHeight = 4;
    expect(await open()(pay(coins))).toEqual({ kind: 'inconclusive' });
  });

  describe('whose ancestors are pending', () => {
    let grandparent: Attempt, parent: Attempt, attempt: Attempt;
    beforeEach(() => {
      grandparent = pay([coins[0]!], HOT, 990n);
      parent = pay(grandparent.outputs, HOT, 980n);
      attempt = pay(parent.outputs);
    });

    it.each<[string, () => any[], boolean]>([
      ['its grandparent is replaced', () => [pay([coins[0]!], HOT, 950n)], true],
      ['its parent is replaced', () => [grandparent, pay(grandparent.outputs, HOT, 950n)], true],
      ['they are mined', () => [grandparent, parent], false],
      ['they are evicted', () => [], false],
      [
        'one is mined with other signatures',
        () => [chain.transaction(grandparent.inputs, grandparent.outputs)],
        false,
      ],
    ])('tells whether it is dead once %s', async (_name, toMine, isDead) => {
      holdPending(grandparent, parent);
      const { ancestors } = await open()(attempt);
      expect(ancestors).toMatchObject([{ txHash: parent.txid }, { txHash: grandparent.txid }]);
      holdPending();
      const mined = chain.mine(toMine()).transactions.at(-1)!;
      chain.mineEmpty(1);
      expect(await open()(attempt, { ancestors })).toMatchObject(
        isDead ? { kind: 'displaced', by: mined.txid, through: mined.inputs.map(spell) } : { kind: 'absent' },
      );
    });

    it('learns of none by inputs that a caller typed', async () => {
      holdPending(grandparent, parent);
      expect(await open()(attempt, { isKnown: false })).not.toHaveProperty('ancestors');
    });

    it("believes no inputs that its parent's id does not bear out", async () => {
      holdPending({ ...parent, raw: pay([coins[1]!]).raw });
      expect(await open()(attempt)).not.toHaveProperty('ancestors');
    });
  });
});
