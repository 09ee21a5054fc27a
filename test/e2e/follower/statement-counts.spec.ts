import { ChainsService } from '../../../src/modules/chains';
import { QuietPagesRepository } from '../../../src/modules/follower/store/quiet-pages.repository';
import { MarkingClient } from '../../../src/platform/database/connecting/format-marker';
import { SharedLook } from '../../../src/platform/jobs';
import type { RangePage } from '../../../src/providers';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { cleanUpAfterSuite, onCleanup } from '../../support/cleanup';
import { followModel } from '../../support/model-setup';

type Model = Awaited<ReturnType<typeof followModel>>;

const RARE_UPKEEP = {
  ASSET_SYNC_PROVIDER_PROBE_INTERVAL: '1h',
  ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '1h',
  ASSET_SYNC_WORKER_LEASE_DURATION: '1h',
};

/** Notes the statements that are sent from now on. Each call of `cut` ends a round of them. */
function statementRounds() {
  const { mock } = jest.spyOn(MarkingClient.prototype, 'query');
  onCleanup(() => jest.restoreAllMocks());
  const rounds: string[][] = [];
  const cut = () => rounds.push(mock.calls.splice(0).map(([text]) => String(text)));
  return { rounds, cut };
}

describe('the statements of a poll', () => {
  let model: Model;
  cleanUpAfterSuite();
  beforeAll(async () => {
    model = await followModel({
      env: { ...RARE_UPKEEP, ASSET_SYNC_WORKER_TICK: '1h' },
      chain: { finality: 15 },
    });
  });

  it.each([
    { finds: 'no new block', payments: null, statements: 1 },
    { finds: 'an empty block', payments: 0, statements: 3 },
    { finds: "a block of strangers' payments", payments: 2, statements: 4 },
  ])('are $statements when it finds $finds', async ({ payments, statements }) => {
    const { chain, node } = model;
    const { rounds, cut } = statementRounds();
    node.onCall = (call, honest) => {
      if (call.params[0] !== 'latest') return honest();
      cut();
      if (payments !== null)
        chain.mine(...Array.from({ length: payments }, () => chain.payment(randomAddress(), 1)));
      return honest();
    };
    await until(() => rounds.length > 7);
    // The median, since now and then a poll also confirms.
    const counts = rounds.slice(1, 8).map(({ length }) => length);
    expect(counts.sort((a, b) => a - b)[3]).toBe(statements);
  });
});

describe('between two polls', () => {
  let model: Model;
  beforeAll(async () => {
    model = await followModel({ env: RARE_UPKEEP, chain: { pollInterval: '1h' } });
  });

  it('one statement of a tick looks for the work of every job', async () => {
    const { rounds, cut } = statementRounds();
    const look = model.service.app.get(SharedLook);
    const begin = look.begin.bind(look);
    jest.spyOn(look, 'begin').mockImplementation(() => {
      cut();
      begin();
    });
    const tables = ['sync_runs', 'watched_transactions', 'hold_leases', 'webhooks', 'reconciliations'];
    const asksForAll = (text: string) => tables.every((table) => text.includes(`FROM ${table} `));
    expect(
      await until(() => rounds.find((round) => round.length === 1 && round.some(asksForAll))),
    ).toHaveLength(1);
  });

  /** Offers the next block to the single statement. Gives how many blocks the cursor and the kept hashes have gained. */
  async function pass({ epochsBack = 0, revisionsBack = 0, party = randomAddress() }) {
    const { service } = model;
    const chain = await service.app.get(ChainsService).get('model');
    const [{ epoch }] = await service.sql('SELECT lease_epoch AS epoch FROM follower_leases');
    const block = { height: chain.scannedHeight! + 1, hash: '0x01' };
    const entries = [{ address: party, counterparty: null }];
    const page = { from: block.height, to: block.height, toHash: block.hash, blocks: [block], entries };
    await service.app
      .get(QuietPagesRepository)
      .pass(
        { table: 'follower_leases', ids: ['model'], epoch: epoch - epochsBack },
        { ...chain, revision: chain.revision - revisionsBack },
        page as RangePage,
        { head: block.height, readBy: null },
      );
    const [gained] = await service.sql(
      'SELECT scanned_height - $1 AS cursor, (SELECT count(*) FROM chain_blocks WHERE height > $1) AS hashes FROM chains',
      [chain.scannedHeight],
    );
    return [gained.cursor, gained.hashes];
  }

  it('a quiet page is not passed under a lease that has ended', async () => {
    expect(await pass({ epochsBack: 1 })).toEqual([0, 0]);
  });

  it('a quiet page is not passed if it was read under an earlier revision', async () => {
    expect(await pass({ revisionsBack: 1 })).toEqual([0, 0]);
  });

  it('a page is not passed as quiet if an address in it is registered by now', async () => {
    expect(await pass({ party: model.address.address })).toEqual([0, 0]);
  });

  it('a quiet page is passed only while its chain is enabled', async () => {
    expect(await pass({})).toEqual([1, 1]);
    await model.service.sql('UPDATE chains SET enabled = false');
    expect(await pass({})).toEqual([0, 0]);
  });
});
