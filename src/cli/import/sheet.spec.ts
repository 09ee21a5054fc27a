import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PushFamily } from '../../providers/push/push.family';
import { StellarFamily } from '../../providers/stellar/stellar.family';
import { type Item, toItem } from './row';
import { Sheet } from './sheet';

const ADDRESS = 'GA5ZSEJYB37JRC5AVCIA5MOP4RHTM335X2KGX3IHOJAPP5RE34K4KZVN';
const HEADER = 'externalRef,chainId,address,memo,label,fromBlock';
const ROW = `Zoë-1,stellar,${ADDRESS},007,"a, b",1234567`;
const CLEAN = `${HEADER}\n${ROW}\n`;
const CHAINS = [
  { id: 'stellar', family: new StellarFamily() },
  { id: 'pushed', family: new PushFamily() },
];

function open(content: string | Buffer): Promise<Sheet> {
  const path = join(mkdtempSync(join(process.env.TEST_SCRATCH!, 'sheet-')), 'addresses.csv');
  writeFileSync(path, content);
  return Sheet.open(path);
}

async function read(content: string | Buffer): Promise<Item[]> {
  const sheet = await open(content);
  const items: Item[] = [];
  for await (const row of sheet.rows()) items.push(toItem(row, CHAINS, sheet.delimiter));
  return items;
}

describe('a file of addresses', () => {
  const separatedBy = (separator: string) => CLEAN.replace(/,(?! )/g, separator);

  it.each<[string, string | Buffer]>([
    ['nothing special', CLEAN],
    ['semicolons', separatedBy(';')],
    ['tabs in UTF-16', Buffer.from(`\uFEFF${separatedBy('\t')}`, 'utf16le')],
    ['spaces after commas', separatedBy(', ')],
    ['a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['other header spellings', `External Ref,CHAIN_ID, Address ,Memo,Label,From block\n${ROW}`],
    ['blank rows', `\n${HEADER}\n,,,,,\n\n${ROW}\n ,,\n`],
    ['a title above the header', `Deposit addresses; "March", 2027\n\n${CLEAN}`],
    ["Excel's separator line", `sep=;\n${separatedBy(';')}`],
    [
      'other columns, in another order',
      `notes,fromBlock,label,memo,address,chainId,externalRef,\nx,1234567,"a, b",007,${ADDRESS.toLowerCase()},Stellar,Zoë-1,`,
    ],
    ["a spreadsheet's formula for text", CLEAN.replace('007', '"=""007"""')],
    ['that formula with no quotes around it', CLEAN.replace('007', '="007"')],
    ['characters that have no width', CLEAN.replace('Zoë-1', '\u200EZoë-1\u200B')],
    ['its header repeated', `${HEADER}\n${CLEAN}`],
    ['a block number in scientific notation with every digit', CLEAN.replace('1234567', '1.234567E+06')],
    ['thousands separators', CLEAN.replace('1234567', '"1,234,567"')],
    ['a block number with decimals', separatedBy(';').replace('1234567', '1.234.567,00')],
  ])('gives the same with %s', async (_name, content) => {
    expect(await read(content)).toEqual([
      {
        externalRef: 'Zoë-1',
        chainId: 'stellar',
        address: ADDRESS,
        memo: '007',
        label: 'a, b',
        fromBlock: 1_234_567,
      },
    ]);
  });

  it('keeps characters of UTF-16 that have the byte of a space or a tab', async () => {
    const text = `\uFEFF${separatedBy('\t').replace('Zoë-1', 'Романऊ一')}`;
    expect(await read(Buffer.from(text, 'utf16le'))).toMatchObject([
      { externalRef: 'Романऊ一', memo: '007' },
    ]);
  });

  it.each<BufferEncoding>(['utf8', 'utf16le'])(
    'counts and numbers its lines in %s, however they end',
    async (encoding) => {
      const sheet = await open(Buffer.from(`\uFEFF${HEADER}\r\n${ROW}\r${ROW}\n${ROW}`, encoding));
      const lines: number[] = [];
      for await (const { line } of sheet.rows()) lines.push(line);
      expect([await sheet.countLines(), lines]).toEqual([4, [2, 3, 4]]);
    },
  );

  it.each<[string, string | Buffer, RegExp]>([
    ['a memo in scientific notation', CLEAN.replace('007', '1.2E+18'), /memo: a spreadsheet has turned it/],
    ['a memo grouped by no-break spaces', CLEAN.replace('007', '4\u00a0711'), /memo: a spreadsheet/],
    ['a block number that has lost digits', CLEAN.replace('1234567', '1.23E+06'), /fromBlock: a spreadsheet/],
    ['a memo with thousands separators', CLEAN.replace('007', '"1,234"'), /memo: a spreadsheet/],
    [
      'a reference in scientific notation',
      CLEAN.replace('Zoë-1', '1.23457E+15'),
      /externalRef: a spreadsheet/,
    ],
    [
      'a block number that reads two ways',
      CLEAN.replace('1234567', '19.000'),
      /could be 19 or a thousand times/,
    ],
    ['another encoding', Buffer.from(CLEAN, 'latin1'), /externalRef: is not UTF-8/],
    ['an unquoted separator', CLEAN.replaceAll('"', ''), /more cells than the header/],
    ['a quote that never closes', CLEAN.replace('b"', 'b'), /not valid CSV/],
    ['a missing column', CLEAN.replace('chainId', 'network'), /no header line with chainId/],
    ['a column that may be the memo', CLEAN.replace('memo', 'Memo ID'), /"Memo ID" meant as memo/],
    ['a column twice', CLEAN.replace('label', 'Address'), /address twice/],
    [
      'an unquoted separator that pushes out only an empty cell',
      `externalRef,chainId,address,label,memo\nana,stellar,${ADDRESS},Smith, Ana,`,
      /more cells than the header/,
    ],
    [
      'a value under no name',
      `chainId,address,label,externalRef,\nstellar,${ADDRESS},Smith, Ana,customer-1`,
      /more cells than the header/,
    ],
    ['a row that was sorted above the header', `${ROW}\n${CLEAN}`, /is above the header/],
    [
      'a second header in another order',
      `${CLEAN}${CLEAN.replace('memo,label', 'label,memo')}`,
      /header with other columns/,
    ],
    [
      'lines that are padded with a second separator',
      `chainId,address,externalRef;;\nstellar,${ADDRESS},ana;;`,
      /second kind of separator/,
    ],
    [
      "psql's aligned output",
      ` externalRef | chainId | address\n-----+-----+-----\n ana | stellar | ${ADDRESS}\n(1 row)`,
      /printed for reading/,
    ],
    ['an escaped line end between tabs', separatedBy('\t').replace('007', '007\\r'), /memo: .* escape/],
  ])('names the cause of %s', async (_name, content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

describe("a database's export", () => {
  const STAND_INS = [
    'NULL',
    'null',
    '\\N',
    '(null)',
    '[NULL]',
    '<NA>',
    'N/A',
    'NaN',
    'None',
    'undefined',
    '-',
  ];
  const DAMAGED = [
    '#N/A',
    '#REF!',
    '#DIV/0!',
    '#####',
    '[object Object]',
    "'42'",
    "N'42'",
    "b'42'",
    "'0042",
    '42.0',
    '"4,711"',
    '1-Mar',
    '01/03/27',
    '01.03.2027',
    '2027-03-01',
    '1234.000',
    '1.2345678E7',
    '"12,34,567"',
    "'00A1",
    "'-5'",
    '42"',
    'CORP\\\\ana',
    '\\xabcd',
    '?ukasz',
    'Loading...',
    '=B2&C2',
    '４７１１',
    '#NV',
    '#customer-1',
    '[BLOB - 16 B]',
  ];

  it.each([...STAND_INS, ...DAMAGED])('is refused if it has %s for a reference or a memo', async (text) => {
    for (const [field, clean] of [
      ['externalRef', 'Zoë-1'],
      ['memo', '007'],
    ] as const)
      await expect(read(CLEAN.replace(clean, text))).rejects.toMatchObject({ fields: [{ field }] });
  });

  it.each(['None', "'a1'", '42.0'])(
    'is refused if it has %s for an address that may be any text',
    async (text) => {
      await expect(read(`${HEADER}\nana,pushed,${text}`)).rejects.toMatchObject({
        fields: [{ field: 'address' }],
      });
    },
  );

  it('keeps an asset or a label that only sounds like no value', async () => {
    expect(
      await read(`externalRef,chainId,address,asset,label\nana,stellar,${ADDRESS},NIL,Nan`),
    ).toMatchObject([{ asset: 'NIL', label: 'Nan' }]);
  });

  it.each(['NULL', 'null', '\\N', '(null)', '<NA>', 'N/A', '-'])(
    'has no value where it has %s for an asset, a label or a block',
    async (text) => {
      const header = 'externalRef,chainId,address,asset,label,fromBlock';
      expect(await read(`${header}\nana,stellar,${ADDRESS},${text},${text},${text}`)).toEqual(
        await read(`${header}\nana,stellar,${ADDRESS},,,`),
      );
    },
  );

  it.each([
    ['="NULL"', 'NULL'],
    ['="5"""', '5"'],
    ...['Nan-1', "O'Neil", '#1042', 'May', '0042', '1.5', 'CORP\\tom', '0.0.2027', 'r9?dt=1'].map((text) => [
      text,
      text,
    ]),
  ])('may have %s for a reference', async (text, externalRef) => {
    expect(await read(CLEAN.replace('Zoë-1', text))).toMatchObject([{ externalRef }]);
  });
});
