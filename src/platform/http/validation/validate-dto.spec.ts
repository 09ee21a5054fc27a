import { plainToInstance } from 'class-transformer';
import { IsEmail, IsOptional, ValidateNested, validateSync } from 'class-validator';
import fc from 'fast-check';
import {
  ValidateBoolean,
  ValidateDate,
  ValidateEnumArray,
  ValidateInt,
  ValidateString,
  ValidateUuid,
} from './decorators';
import { validateDto } from './validate-dto';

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
}

const validate = (more: object) => validateDto(SampleDto, { name: 'x', ...more });

describe('validateDto', () => {
  it('agrees with plainToInstance and validateSync, whose metadata it reads', () => {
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
    fc.assert(
      fc.property(bodies, (body) => {
        const instance = plainToInstance(SampleDto, body);
        const errors = validateSync(instance).map(({ property }) => ({ field: property }));
        expect(validateDto(SampleDto, body)).toMatchObject(errors.length > 0 ? errors : instance);
      }),
      { numRuns: 1000 },
    );
  });

  it('names every field at fault, each with the first rule that it breaks', () => {
    expect(validateDto(SampleDto, { constructor: 1, limit: 'many' })).toEqual([
      { field: 'constructor', message: 'is not a known field' },
      { field: 'name', message: 'is required' },
      { field: 'limit', message: 'must be a whole number from 1 to 9' },
    ]);
  });

  it('throws for a kind of rule that it would not apply', () => {
    class OuterDto {
      @ValidateNested()
      inner!: BaseDto;
    }
    expect(() => validateDto(OuterDto, {})).toThrow('OuterDto.inner has a nested');
  });
});

describe('the rules', () => {
  it('count variation selectors towards the length of a text', () => {
    expect(validate({ name: 'a\ufe0f'.repeat(3) })).toMatchObject([{ field: 'name' }]);
  });

  it('take a UUID of any version', () => {
    const id = '12345678-1234-0234-0234-123456789abc';
    expect(validate({ id: id.toUpperCase() })).toMatchObject({ id });
  });

  it.each([
    ['2028-02-29', '2028-02-29T00:00:00Z'],
    ['0001-01-01T00:00:00Z', '0001-01-01T00:00:00Z'],
    ['2027-01-31T12:00:00 02:00', '2027-01-31T10:00:00Z'],
  ])('read %s as a time', (since, expected) => {
    expect(validate({ since })).toMatchObject({ since: new Date(expected) });
  });

  it.each(['2027-02-29', '2027-13-01', '2027-W05-1', '2027-01-31T12:00:00', '2027-01-31T23:59:60Z'])(
    'refuse %s as a time',
    (since) => {
      expect(validate({ since })).toMatchObject([{ field: 'since' }]);
    },
  );
});
