import type { Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { IsEmail, IsObject, IsOptional, ValidateNested, validateSync } from 'class-validator';
import fc from 'fast-check';
import { InvalidInputError } from '../../../domain';
import {
  ValidateBoolean,
  ValidateDate,
  ValidateEnumArray,
  ValidateInt,
  ValidateString,
  ValidateUuid,
} from './decorators';
import { validateDto } from './dto';
import { RequestValidationPipe } from './request-validation.pipe';

class BaseDto {
  @ValidateString({ maxLength: 4 })
  name!: string;

  @ValidateInt({ required: false, minimum: 1, maximum: 9 })
  limit = 5;
}

class SampleDto extends BaseDto {
  @ValidateBoolean({ required: false, nullable: false })
  enabled?: boolean;

  @ValidateEnumArray(['a', 'b'], { required: false })
  kinds?: string[];

  @ValidateUuid({ required: false })
  id?: string;

  @ValidateDate({ required: false })
  since?: Date;

  @IsOptional()
  @IsEmail()
  email?: string;

  @IsOptional()
  @IsObject()
  extra?: object;
}

/** The DTO that the pipe makes of a body, or the fields that it refuses. */
async function throughPipe(metatype: Type, body: object): Promise<unknown> {
  try {
    return await new RequestValidationPipe().transform(body, { type: 'body', metatype });
  } catch (error) {
    if (error instanceof InvalidInputError) return error.fields;
    throw error;
  }
}

const validate = (more: object) => throughPipe(SampleDto, { name: 'x', ...more });

describe('the validation pipe', () => {
  it('agrees with plainToInstance and validateSync, and validateDto agrees with it', async () => {
    const or = (...likely: unknown[]) =>
      fc.oneof({ arbitrary: fc.constantFrom(...likely), weight: 5 }, fc.jsonValue({ maxDepth: 0 }));
    const bodies = fc.record(
      {
        name: or('x', ' abcd ', 'abcde'),
        limit: or(1, '9', 10, null),
        enabled: or(true, 'false', null),
        kinds: or(['a'], ['a', 'b'], ['a', 'c'], []),
        email: or('a@example.com', null),
      },
      { requiredKeys: [], noNullPrototype: true },
    );
    await fc.assert(
      fc.asyncProperty(bodies, async (body) => {
        const instance = plainToInstance(SampleDto, body);
        const errors = validateSync(instance).map(({ property }) => ({ field: property }));
        const result = await throughPipe(SampleDto, body);
        expect(result).toMatchObject(errors.length > 0 ? errors : instance);
        expect(validateDto(SampleDto, body)).toEqual(result);
      }),
      { numRuns: 1000 },
    );
  });

  it('names every field at fault, each with the first rule that it breaks', async () => {
    expect(await throughPipe(SampleDto, { constructor: 1, limit: 'many' })).toEqual([
      { field: 'constructor', message: 'is not a known field' },
      { field: 'name', message: 'is required' },
      { field: 'limit', message: 'must be a whole number from 1 to 9' },
    ]);
  });

  it('throws for a kind of rule that it would not apply', async () => {
    class OuterDto {
      @ValidateNested()
      inner!: BaseDto;
    }
    await expect(throughPipe(OuterDto, {})).rejects.toThrow('OuterDto.inner has a nested');
  });

  it.each(['__proto__', 'constructor', 'prototype', 'toString'])(
    'refuses the key %s, and leaves it in a nested object for whoever validates that',
    async (key) => {
      const hostile = () => JSON.parse(`{"${key}":{"limit":1}}`);
      expect(await validate(hostile())).toEqual([{ field: key, message: 'is not a known field' }]);
      expect(JSON.stringify(await validate({ extra: hostile() }))).toContain(JSON.stringify(hostile()));
    },
  );

  // In quadratic time, each of these would take minutes.
  const manyKeys = Object.fromEntries(Array.from({ length: 250_000 }, (_, index) => [`k${index}`, 1]));
  it.each([
    ['the body', manyKeys, 20_000, 'k0'],
    ['a field', { name: manyKeys }, 1, 'name'],
    ['an item of a list', { kinds: [manyKeys] }, 1, 'kinds'],
  ])('refuses as many keys as a body may have in %s', async (_where, body, count, field) => {
    const startedAt = process.cpuUsage();
    const errors = (await validate(body)) as object[];
    expect(process.cpuUsage(startedAt).user).toBeLessThan(5_000_000);
    expect([errors.length, errors[0]]).toMatchObject([count, { field }]);
  });
});

describe('the rules', () => {
  it('count variation selectors towards the length of a text', async () => {
    expect(await validate({ name: 'a\ufe0f'.repeat(3) })).toMatchObject([{ field: 'name' }]);
  });

  it('take a UUID of any version', async () => {
    const id = '12345678-1234-0234-0234-123456789abc';
    expect(await validate({ id: id.toUpperCase() })).toMatchObject({ id });
  });

  it.each([
    ['2028-02-29', '2028-02-29T00:00:00Z'],
    ['0001-01-01T00:00:00Z', '0001-01-01T00:00:00Z'],
    ['2027-01-31T12:00:00 02:00', '2027-01-31T10:00:00Z'],
  ])('read %s as a time', async (since, expected) => {
    expect(await validate({ since })).toMatchObject({ since: new Date(expected) });
  });

  it.each(['2027-02-29', '2027-13-01', '2027-W05-1', '2027-01-31T12:00:00', '2027-01-31T23:59:60Z'])(
    'refuse %s as a time',
    async (since) => {
      expect(await validate({ since })).toMatchObject([{ field: 'since' }]);
    },
  );
});
