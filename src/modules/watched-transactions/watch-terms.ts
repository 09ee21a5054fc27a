import { isDeepStrictEqual } from 'node:util';
import {
  type Chain,
  ConflictError,
  findAsset,
  InvalidInputError,
  toBaseUnits,
  toDecimal,
} from '../../domain';
import { validateDto } from '../../platform/http';
import { type ChainFamily, DEADLINES, type TransactionReader } from '../../providers';
import { ExpectDto } from './api/payments.dto';
import type { CreateWatchDto } from './api/watches.dto';
import type { Expectation, WatchTerms } from './watch-state';

const FIELD_OF_TERM = {
  reference: 'reference',
  expect: 'expect',
  givenFrom: 'from',
  givenNonce: 'nonce',
  givenInputs: 'inputs',
  givenDeadline: 'deadline',
} as const;

/** Gives the stored spelling, or throws `InvalidInputError`. */
export function parseTerms(
  body: CreateWatchDto,
  chain: Chain,
  family: ChainFamily,
  { hasNonces, parseInput }: TransactionReader,
): WatchTerms {
  const { reference = null, expect = null, from = null, nonce = null, inputs = null } = body;
  const givenFrom =
    from === null
      ? null
      : namingFields(
          () => 'from',
          () => family.parseDestination(from, null, chain.config.network).address,
        );
  if (nonce !== null && !hasNonces)
    throw InvalidInputError.at('nonce', 'transactions on this chain are not replaced by nonce');
  if (inputs !== null && !parseInput)
    throw InvalidInputError.at('inputs', 'transactions on this chain have none');
  if (nonce !== null && from === null) throw InvalidInputError.at('from', 'is required with nonce');
  if (nonce === null && from !== null && hasNonces)
    throw InvalidInputError.at('nonce', 'is required with from');
  const inExpect = (field: string): string => `expect.${field === 'address' ? 'to' : field}`;
  return {
    reference,
    expect: expect && namingFields(inExpect, () => parseExpectation(expect, chain, family)),
    givenFrom,
    givenNonce: nonce,
    givenInputs: inputs && parseInput ? [...new Set(inputs.map(parseInput))].sort() : null,
    givenDeadline: parseDeadline(body, family),
  };
}

/** The terms with those added that were missing, or null if none was. A term that differs is refused. */
export function addTerms(stored: WatchTerms, given: WatchTerms, deadlineField?: string): WatchTerms | null {
  const names = (Object.keys(FIELD_OF_TERM) as (keyof WatchTerms)[]).filter((name) => given[name] !== null);
  const differing = names.find(
    (name) => stored[name] !== null && !isDeepStrictEqual(stored[name], given[name]),
  );
  if (differing) {
    const message = 'differs from the existing watch of this transaction. Delete that watch to change it';
    const field = (differing === 'givenDeadline' && deadlineField) || FIELD_OF_TERM[differing];
    throw ConflictError.at(field, message, 'watch_conflict');
  }
  if (names.every((name) => stored[name] !== null)) return null;
  return {
    reference: stored.reference ?? given.reference,
    expect: stored.expect ?? given.expect,
    givenFrom: stored.givenFrom ?? given.givenFrom,
    givenNonce: stored.givenNonce ?? given.givenNonce,
    givenInputs: stored.givenInputs ?? given.givenInputs,
    givenDeadline: stored.givenDeadline ?? given.givenDeadline,
  };
}

function parseDeadline(body: CreateWatchDto, { deadline }: ChainFamily): number | null {
  const valueOf = (field: string): number | null => (Reflect.get(body, field) as number | undefined) ?? null;
  const foreign = DEADLINES.find(({ field }) => field !== deadline?.field && valueOf(field) !== null);
  if (foreign) throw InvalidInputError.at(foreign.field, 'transactions on this chain have none');
  const given = deadline ? valueOf(deadline.field) : null;
  if (given !== null) deadline?.assertPlausible?.(given);
  return given;
}

function parseExpectation(plain: object, chain: Chain, family: ChainFamily): Expectation {
  const dto = validateDto(ExpectDto, plain);
  if (Array.isArray(dto)) throw new InvalidInputError(dto);
  const { address, memo } = family.parseDestination(dto.to, dto.memo ?? null, chain.config.network);
  const asset = findAsset(chain, dto.asset);
  if (!asset?.enabled) throw InvalidInputError.at('asset', `is not listed on ${chain.id}`);
  const rawAmount = String(toBaseUnits(dto.amount, asset.decimals));
  if (rawAmount === '0') throw InvalidInputError.at('amount', 'must be above zero');
  return { to: address, asset: asset.symbol, amount: toDecimal(rawAmount, asset.decimals), rawAmount, memo };
}

/** The parsers name a field as they know it, and a refusal must name it as the request does. */
function namingFields<T>(rename: (field: string) => string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    throw new InvalidInputError((error.fields ?? []).map((each) => ({ ...each, field: rename(each.field) })));
  }
}
