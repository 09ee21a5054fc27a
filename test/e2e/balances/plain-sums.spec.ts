import { Books } from '../../../src/modules/balances';
import { ChainsService } from '../../../src/modules/chains';
import { Random } from '../../simulation/random';
import { PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';

const LAST_HEIGHT = 20;
const START_SECONDS = 1_700_000_000;

interface Moment {
  height: number;
  second: number;
}

interface Row extends Moment {
  address: string;
  source: 'SEEN' | 'CONFIRMED' | 'REVERTED' | 'fee' | 'adjustment';
  amount: number;
}

type Opening = Moment & { address: string; amount: number };

const sum = (rows: { amount: number }[]) => rows.reduce((total, { amount }) => total + amount, 0);

/** A balance as its definition has it, or undefined if it is not known so far back. */
function plainBalance(all: Row[], opening: Opening | undefined, isPast: (moment: Moment) => boolean) {
  const rows = all.filter(({ source }) => source !== 'REVERTED');
  const early = rows.filter(({ height }) => height <= (opening?.height ?? -1));
  if (opening && !isPast(opening) && sum(early) !== opening.amount) return undefined;
  const since = rows.filter((row) => !early.includes(row) && isPast(row));
  const pending = sum(since.filter(({ source }) => source === 'SEEN'));
  const opened = (opening?.amount ?? 0) - sum(early.filter((row) => !isPast(row)));
  return { amount: opened + sum(since) - pending, pending };
}

function plant(service: Service, rows: Row[]): Promise<unknown> {
  return service.sql(
    `WITH planted AS (
       SELECT planted.*, a.id AS address_id, a.account_id, assets.id AS asset_id, gen_random_uuid() AS id,
         to_timestamp(${START_SECONDS} + "second") AS block_time
       FROM json_to_recordset($1) planted (address text, source text, amount numeric, height bigint, "second" integer)
         JOIN addresses a USING (address) JOIN assets ON symbol = 'USDC'
     ), fees AS (
       INSERT INTO postings (account_id, address_id, asset_id, address, block_height, block_time, amount, tx_hash, kind, in_balance)
       SELECT account_id, address_id, asset_id, address, height, block_time, amount, id, 'fee', true FROM planted WHERE source = 'fee'
     ), adjusted AS (
       INSERT INTO adjustments (address_id, asset_id, address, block_height, block_time, amount, reconciliation_id, reason, created_by)
       SELECT address_id, asset_id, address, height, block_time, amount, id, '', '' FROM planted WHERE source = 'adjustment'
     )
     INSERT INTO transfers (id, account_id, address_id, asset_id, address, block_height, block_time, amount, tx_hash, event_index, historical, status, direction)
     SELECT id, account_id, address_id, asset_id, address, height, block_time, abs(amount), id, 0, true, source::transfer_status,
       CASE WHEN amount > 0 THEN 'INBOUND' ELSE 'OUTBOUND' END::transfer_direction
     FROM planted WHERE source = upper(source)`,
    [JSON.stringify(rows)],
  );
}

describe('balances and their totals', () => {
  it('equal the plain sums of random rows and opening amounts, at any block or time', async () => {
    const random = new Random('plain sums');
    const service = await Service.start({ chains: PUSH_CHAINS });
    const addresses = Array.from({ length: 24 }, (_, index) => `wallet-${10 + index}`);
    const [{ accountId }] = await service.watchAll('pushed', addresses);
    // Times need not rise with heights: a reported transfer has the time of its first report.
    const moment = (): Moment => {
      const height = random.between(1, LAST_HEIGHT);
      return { height, second: height + random.between(-3, 3) };
    };
    const randomRows = (among: string[], sources: Row['source'][]): Row[] =>
      among.flatMap((address) =>
        Array.from({ length: 5 }, () => ({
          ...moment(),
          address,
          source: random.pick(sources),
          amount: random.pick([1, 1, -1]) * random.between(1, 1000),
        })),
      );

    const older = randomRows(addresses, ['SEEN', 'CONFIRMED', 'fee']);
    const newer = randomRows(addresses.slice(8), ['SEEN', 'CONFIRMED', 'REVERTED', 'fee', 'adjustment']);
    const rowsOf = (address: string) => [...older, ...newer].filter((row) => row.address === address);
    // Every other opening amount is just what the rows below it add up to.
    const openings = addresses.slice(0, 16).map((address, index): Opening => {
      const at = moment();
      const explained = plainBalance(rowsOf(address), undefined, ({ height }) => height <= at.height)!;
      return { ...at, address, amount: explained.amount + explained.pending + (index % 2) * 5000 };
    });
    await plant(service, older);
    await service.app.get(ChainsService).withLock('pushed', (tx, chain) => {
      const assetId = chain.assets.find(({ symbol }) => symbol === 'USDC')!.id;
      const amounts = openings.map(({ address, amount, height, second }) => ({
        assetId,
        address,
        height,
        amount: BigInt(amount),
        timeMs: (START_SECONDS + second) * 1000,
      }));
      return service.app.get(Books).setOpenings(tx, chain, amounts);
    });
    await plant(service, newer);

    for (let point = 0; point <= LAST_HEIGHT + 4; point += 4) {
      const time = new Date((START_SECONDS + point) * 1000).toISOString();
      for (const [query, isPast] of [
        [`atBlock=${point}`, ({ height }: Moment) => height <= point],
        [`at=${time}`, ({ second }: Moment) => second <= point],
      ] as const) {
        const known = addresses.flatMap((address) => {
          const opening = openings.find((each) => each.address === address);
          return plainBalance(rowsOf(address), opening, isPast) ?? [];
        });
        const total = {
          rawAmount: String(sum(known)),
          pendingAmount: String(sum(known.map(({ pending }) => ({ amount: pending }))) / 10 ** 6),
          addresses: known.length,
          unknownAddresses: addresses.length - known.length,
        };
        for (const path of [`balance-totals?${query}`, `balance-totals?${query}&accountId=${accountId}`])
          expect([path, (await service.get(path)).items]).toMatchObject([path, [total]]);
        const listed = await service.all(`balances?${query}`);
        expect(listed.map(({ rawAmount }) => Number(rawAmount))).toEqual(known.map(({ amount }) => amount));
      }
    }

    const listsOfAccount = () =>
      Promise.all(
        ['balances', 'opening-balances', 'adjustments'].map((list) =>
          service.all(`${list}?accountId=${accountId}`),
        ),
      );
    const lists = await listsOfAccount();
    expect(lists.map(({ length }) => length)).toEqual([
      addresses.length,
      openings.length,
      newer.filter(({ source }) => source === 'adjustment').length,
    ]);
    // An account with this many addresses is read in another way, which must also leave out other people's balances.
    await service.sql(
      `INSERT INTO addresses (account_id, chain_id, address, from_block) SELECT $1, 'pushed', 'idle-' || n, 0 FROM generate_series(1, 10000) n`,
      [accountId],
    );
    await service.watch('pushed', 'stranger');
    await plant(service, randomRows(['stranger'], ['CONFIRMED', 'adjustment']));
    expect(await listsOfAccount()).toEqual(lists);
  });
});
