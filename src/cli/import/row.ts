import { InvalidInputError } from '../../domain';
import type { ChainFamily } from '../../providers';
import type { SheetRow } from './sheet';

export interface KnownChain {
  id: string;
  family: ChainFamily;
}

/** An item of the bulk route, with its address and memo as they will be stored. */
export interface Item {
  externalRef: string;
  chainId: string;
  address: string;
  memo: string | null;
  asset?: string;
  assets?: string[];
  label?: string;
  fromBlock?: number;
}

const SCIENTIFIC = /^\d([.,]\d+)?E\+\d+$/i;
const GROUPED = /^\d{1,3}(?<separator>[\s,.'’])\d{3}(\k<separator>\d{3})*$/;
const ZERO_DECIMALS = /[.,]0{1,2}$/;

/** Throws `InvalidInputError` for what can be seen to be wrong without the service. */
export function toItem(
  { cells, overflows, multiline, unrestorable }: SheetRow,
  chains: KnownChain[],
  delimiter: string,
): Item {
  if (multiline.some((cell) => holdsRows(cell, chains, delimiter)))
    throw InvalidInputError.at(
      'row',
      'ends a quoted value that began on an earlier line, and has swallowed the rows between. Remove the stray quotes',
    );
  if (unrestorable !== undefined)
    throw InvalidInputError.at(
      unrestorable,
      'cannot be imported, so other deposits would be announced than before. Register this address through the API, or clear the cell',
    );
  if (overflows)
    throw InvalidInputError.at(
      'row',
      `has more cells than the header. Quote values that hold "${delimiter}"`,
    );
  for (const [column, value] of Object.entries(cells)) {
    if (value.includes('\uFFFD'))
      throw InvalidInputError.at(column, 'is not UTF-8. Save the file as "CSV UTF-8"');
    const isMangled =
      (SCIENTIFIC.test(value) && !(column === 'fromBlock' && hasEveryDigit(value))) ||
      (column === 'memo' && isFormattedNumber(value));
    if (isMangled && column !== 'label') {
      throw InvalidInputError.at(
        column,
        `a spreadsheet has turned it into the number ${value}. Format the column as text, and enter it again`,
      );
    }
  }
  const required = (column: 'externalRef' | 'chainId' | 'address'): string => {
    const value = cells[column];
    if (value === undefined) throw InvalidInputError.at(column, 'is empty');
    return value;
  };

  const [externalRef, chainId] = [required('externalRef'), required('chainId')];
  const chain =
    chains.find(({ id }) => id === chainId) ??
    chains.find(({ id }) => id.toLowerCase() === chainId.toLowerCase());
  if (!chain)
    throw InvalidInputError.at(
      'chainId',
      `${chainId} is none of the service's chains: ${chains.map(({ id }) => id).join(', ')}`,
    );
  const destination = chain.family.parseDestination(required('address'), cells.memo ?? null);
  const fromBlock = cells.fromBlock === undefined ? undefined : toBlockNumber(cells.fromBlock, delimiter);
  return {
    externalRef,
    chainId: chain.id,
    ...destination,
    ...assetsOf(cells),
    label: cells.label?.replace(/\s+/g, ' '),
    fromBlock,
  };
}

/** Any row names a chain in a cell of its own. */
function holdsRows(cell: string, chains: KnownChain[], delimiter: string): boolean {
  const parts = cell
    .split(/[\r\n]/)
    .flatMap((line) => (line.includes(delimiter) ? line.split(delimiter) : []));
  return parts.some((part) =>
    chains.some(({ id }) => id.toLowerCase() === part.replaceAll('"', '').trim().toLowerCase()),
  );
}

/** An export has both columns for an address that watches one asset. */
function assetsOf({ asset, assets: list }: SheetRow['cells']): Pick<Item, 'asset' | 'assets'> {
  const assets = list?.split(/[\s,;|]+/).filter(Boolean);
  if (!assets) return { asset };
  if (asset !== undefined && asset.toLowerCase() !== assets.join().toLowerCase())
    throw InvalidInputError.at('assets', 'differs from asset. Fill in only one of the two');
  return assets.length === 1 ? { asset: assets[0] } : { assets: assets.sort() };
}

/** Scientific notation usually drops digits. 2.1000000E+07 has them all. */
function hasEveryDigit(scientific: string): boolean {
  const [mantissa = '', exponent] = scientific.split(/E\+/i);
  return mantissa.length - 2 >= Number(exponent);
}

function isFormattedNumber(text: string): boolean {
  const whole = text.replace(ZERO_DECIMALS, '');
  return GROUPED.test(whole) || (whole !== text && /^\d+$/.test(whole));
}

function toBlockNumber(text: string, delimiter: string): number {
  if (SCIENTIFIC.test(text)) return Number(text.replace(',', '.'));
  const whole = text.replace(ZERO_DECIMALS, '');
  // Block numbers are whole, so 1.234 means 1234. But 1.000 may mean 1 or 1000, and is taken as 1000 only if the file's
  // separator shows that its mark groups thousands.
  const thousandsMark = delimiter === ',' ? ',' : delimiter === ';' ? '.' : undefined;
  const mark = /^\d{1,3}([.,])000$/.exec(text)?.[1];
  if (mark !== undefined && mark !== thousandsMark) {
    throw InvalidInputError.at(
      'fromBlock',
      `${text} could be ${text.slice(0, -4)} or a thousand times that. Write it with digits only`,
    );
  }
  if (!/^\d+$/.test(whole) && !GROUPED.test(whole))
    throw InvalidInputError.at('fromBlock', `${text} is not a whole number`);
  return Number(whole.replace(/\D/g, ''));
}
