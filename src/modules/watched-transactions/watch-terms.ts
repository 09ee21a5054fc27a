import { isDeepStrictEqual } from 'node:util';
import type { Type } from '@nestjs/common';
import { isObject } from 'class-validator';
import {
  type Chain,
  ConflictError,
  findAsset,
  InvalidInputError,
  toBaseUnits,
  toDecimal,
} from '../../domain';
import { validateDto } from '../../platform/http';
import { type ChainFamily, DEADLINES, type SignedTransaction, type TransactionReader } from '../../providers';
import { ExpectDto } from './api/payments.dto';
import type { WatchRequestDto } from './api/watches.dto';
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
  body: WatchRequestDto,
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
  return {
    reference,
    expect: expect && parsePayment('expect', ExpectDto, expect, chain, family).payment,
    givenFrom,
    givenNonce: nonce,
    givenInputs: inputs && parseInput ? [...new Set(inputs.map(parseInput))].sort() : null,
    givenDeadline: parseDeadline(body, family),
    selfContained: body.selfContained ?? false,
  };
}

/** What the caller typed beside a signed transaction must agree with it, and is then of no use. */
export function besideSigned(terms: WatchTerms, signed: SignedTransaction): WatchTerms {
  const { from, nonce, request } = signed;
  const read = { givenFrom: from, givenNonce: nonce, givenInputs: request.inputs?.toSorted() ?? null };
  for (const [name, value] of Object.entries(read) as [keyof typeof read, unknown][]) {
    if (terms[name] !== null && value !== null && !isDeepStrictEqual(terms[name], value))
      throw InvalidInputError.at(FIELD_OF_TERM[name], 'is not that of rawTransaction');
  }
  return { ...terms, givenNonce: null, givenInputs: null, givenDeadline: null };
}

/** The terms with those added that were missing. A term that differs is refused. */
export function addTerms(stored: WatchTerms, given: WatchTerms, deadlineField?: string): WatchTerms {
  const names = (Object.keys(FIELD_OF_TERM) as (keyof typeof FIELD_OF_TERM)[]).filter(
    (name) => given[name] !== null,
  );
  const differing = names.find(
    (name) => stored[name] !== null && !isDeepStrictEqual(stored[name], given[name]),
  );
  if (differing) {
    const message = 'differs from the existing watch of this transaction. Delete that watch to change it';
    const field = (differing === 'givenDeadline' && deadlineField) || FIELD_OF_TERM[differing];
    throw ConflictError.at(field, message, 'watch_conflict');
  }
  return {
    reference: stored.reference ?? given.reference,
    expect: stored.expect ?? given.expect,
    givenFrom: stored.givenFrom ?? given.givenFrom,
    givenNonce: stored.givenNonce ?? given.givenNonce,
    givenInputs: stored.givenInputs ?? given.givenInputs,
    givenDeadline: stored.givenDeadline ?? given.givenDeadline,
    selfContained: stored.selfContained || given.selfContained,
  };
}

function parseDeadline(body: WatchRequestDto, { deadline }: ChainFamily): number | null {
  const valueOf = (field: string): number | null => (Reflect.get(body, field) as number | undefined) ?? null;
  const foreign = DEADLINES.find(({ field }) => field !== deadline?.field && valueOf(field) !== null);
  if (foreign) throw InvalidInputError.at(foreign.field, 'transactions on this chain have none');
  const given = deadline ? valueOf(deadline.field) : null;
  if (given !== null) deadline?.assertPlausible?.(given);
  return given;
}

/** Validates an object of the request that describes a payment. `place` is its field's name. */
export function parsePayment<Dto extends ExpectDto>(
  place: string,
  type: Type<Dto>,
  plain: unknown,
  chain: Chain,
  family: ChainFamily,
): { dto: Dto; payment: Expectation } {
  if (!isObject(plain)) throw InvalidInputError.at(place, 'must be an object');
  return namingFields(
    (field) => `${place}.${field === 'address' ? 'to' : field}`,
    () => {
      const dto = validateDto(type, plain);
      if (Array.isArray(dto)) throw new InvalidInputError(dto);
      return { dto, payment: parseExpectation(dto, chain, family) };
    },
  );
}

function parseExpectation(dto: ExpectDto, chain: Chain, family: ChainFamily): Expectation {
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
