import { ACCOUNT_ROLES, type AccountRole, InvalidInputError } from '../../domain';
import type { ChainFamily } from '../../providers';
import { GROUPED, SCIENTIFIC, valueOf, ZERO_DECIMALS } from './cell';
import type { SheetColumn } from './header';
import type { SheetRow } from './sheet';

export interface KnownChain {
  id: string;
  family: ChainFamily;
}

/** An item of the bulk route, with its address and memo as they will be stored. */
export interface Item {
  externalRef: string;
  accountId?: string;
  role?: AccountRole;
  chainId: string;
  address: string;
  memo: string | null;
  asset?: string;
  assets?: string[];
  label?: string;
  fromBlock?: number;
}

/** Throws `InvalidInputError` for what can be seen to be wrong without the service. */
export function toItem(
  { cells: written, accountId, multiline, fault }: SheetRow,
  chains: KnownChain[],
  delimiter: string,
): Item {
  if (multiline.some((cell) => containsRows(cell, chains, delimiter)))
    throw InvalidInputError.at(
      'row',
      'ends a quoted value that began on an earlier line, and has swallowed the rows between. Remove the stray quotes',
    );
  if (fault) throw new InvalidInputError([fault]);

  const read = (column: SheetColumn, isIdentifier = false): string | undefined => {
    const text = written[column];
    return text === undefined ? undefined : valueOf(column, text, { isIdentifier, delimiter });
  };
  const required = (column: SheetColumn, isIdentifier = false): string => {
    const value = read(column, isIdentifier);
    if (value === undefined) throw InvalidInputError.at(column, 'is empty');
    return value;
  };

  const [externalRef, chainId] = [required('externalRef', true), required('chainId')];
  const chain =
    chains.find(({ id }) => id === chainId) ??
    chains.find(({ id }) => id.toLowerCase() === chainId.toLowerCase());
  if (!chain)
    throw InvalidInputError.at(
      'chainId',
      `${chainId} is none of the service's chains: ${chains.map(({ id }) => id).join(', ')}`,
    );
  const { family } = chain;
  const destination = family.parseDestination(
    required('address', true),
    read('memo', family.traits.hasMemos) ?? null,
  );
  const block = read('fromBlock');
  const fromBlock = block === undefined ? undefined : toBlockNumber(block, delimiter);
  return {
    externalRef,
    accountId,
    role: toRole(read('role')),
    chainId: chain.id,
    ...destination,
    ...assetsOf(read('asset'), read('assets')),
    label: read('label')?.replace(/\s+/g, ' '),
    fromBlock,
  };
}

/** Whether a quoted value has swallowed rows. Each row has a chain's id between two separators. */
function containsRows(cell: string, chains: KnownChain[], delimiter: string): boolean {
  const parts = cell
    .split(/[\r\n]/)
    .flatMap((line) => (line.includes(delimiter) ? line.split(delimiter) : []));
  return parts.some((part) =>
    chains.some(({ id }) => id.toLowerCase() === part.replaceAll('"', '').trim().toLowerCase()),
  );
}

/** An export has both columns for an address that watches one asset. */
function assetsOf(asset: string | undefined, list: string | undefined): Pick<Item, 'asset' | 'assets'> {
  const assets = list?.split(/[\s,;|]+/).filter(Boolean);
  if (!assets) return { asset };
  if (asset !== undefined && asset.toLowerCase() !== assets.join().toLowerCase())
    throw InvalidInputError.at('assets', 'differs from asset. Fill in only one of the two');
  return assets.length === 1 ? { asset: assets[0] } : { assets: assets.sort() };
}

function toRole(text: string | undefined): AccountRole | undefined {
  const role = ACCOUNT_ROLES.find((each) => each === text?.toUpperCase());
  if (text !== undefined && !role)
    throw InvalidInputError.at(
      'role',
      `${text} is none of ${ACCOUNT_ROLES.join(', ')}. Rename the column if it means something else`,
    );
  return role;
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
