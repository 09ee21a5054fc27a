import { UnreadableError } from '../node/unreadable';
import { blockSchema } from '../node/wire';
import { AVALANCHE } from './avalanche';
import type { Dialect } from './dialect';
import { NO_DIALECT } from './dialects';
import { ETHEREUM } from './ethereum';
import { OP_STACK } from './op-stack';

const SOME = `0x${'1'.repeat(64)}`;
const ZEROS = `0x${'0'.repeat(64)}`;
const EMPTY = '0x56e81f171bcc55a6ff8345e692c0f86e5b48e01b996cadc001622fb5e363b421';

function movesOf(dialect: Dialect, fields: object) {
  const header = { number: '0x5', hash: SOME, parentHash: SOME, timestamp: '0x1' };
  return dialect.movesOfBlock(blockSchema.parse({ ...header, transactions: [], ...fields }));
}

describe('a block that lists no coins outside its transactions', () => {
  it.each<[Dialect, object]>([
    [ETHEREUM, { withdrawalsRoot: SOME }],
    [ETHEREUM, { withdrawalsRoot: SOME, withdrawals: null }],
    [ETHEREUM, { withdrawalsRoot: SOME, withdrawals: [] }],
    [AVALANCHE, { extDataHash: SOME }],
  ])('is unreadable if its header shows some (%#)', (dialect, fields) => {
    expect(() => movesOf(dialect, fields)).toThrow(UnreadableError);
  });

  it.each<[Dialect, object]>([
    [ETHEREUM, {}],
    [ETHEREUM, { withdrawalsRoot: EMPTY }],
    [ETHEREUM, { withdrawalsRoot: ZEROS }],
    [ETHEREUM, { withdrawalsRoot: '0x' }],
    [AVALANCHE, { extDataHash: EMPTY, blockExtraData: '0x' }],
    [OP_STACK, { withdrawalsRoot: SOME, withdrawals: [] }],
    [NO_DIALECT, { withdrawalsRoot: SOME }],
  ])('has none otherwise (%#)', (dialect, fields) => {
    expect(movesOf(dialect, fields)).toEqual([]);
  });
});
