import { DatabaseUnavailableError, toDatabaseError, WriteRefusedError } from './database-error';

describe("a server's error", () => {
  const classify = (code: string, file: string) =>
    toDatabaseError({ message: 'm', severity: 'ERROR', code, file });

  it.each([
    ['a full disk', '53100', 'md.c'],
    ['a broken disk', '58030', 'xlog.c'],
    ["a file system's quota", 'XX000', 'md.c'],
    ['a privilege that was revoked', '42501', 'aclchk.c'],
    ['transaction ids that have run out', '54000', 'varsup.c'],
  ])('is a refusal of writes for %s', (_cause, code, file) => {
    expect(classify(code, file)).toBeInstanceOf(WriteRefusedError);
  });

  it.each([
    ["one query's temporary file that finds no room", '53100', 'buffile.c', true],
    ["one query's shared memory that finds no room", '53100', 'dsm_impl.c', true],
    ['a connection to a demoted primary', '25006', 'utility.c', true],
    ['one row that is too large', '54000', 'nbtutils.c', false],
    ['a duplicate key', '23505', 'nbtinsert.c', false],
  ])('is none for %s', (_cause, code, file, isUnavailable) => {
    const error = classify(code, file);
    expect(error).not.toBeInstanceOf(WriteRefusedError);
    expect(error instanceof DatabaseUnavailableError).toBe(isUnavailable);
  });
});
