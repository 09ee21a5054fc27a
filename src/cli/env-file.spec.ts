import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readEnvFile } from './env-file';

function read(content: string | Buffer) {
  const path = join(mkdtempSync(join(process.env.TEST_SCRATCH!, 'env-')), '.env');
  writeFileSync(path, content);
  return readEnvFile(path);
}

describe('a .env file', () => {
  it.each([
    ['a byte order mark', '\uFEFFPORT=1\nHOST=a'],
    ['a line of spaces', 'PORT=1\n   \nHOST=a'],
    ['an indented comment', 'PORT=1\n  # the host\nHOST=a'],
    ["Windows' line ends", 'PORT=1\r\n\t\r\nHOST=a\r\n'],
    ['spaces, quotes, export and a comment', 'export PORT = \'1\' # why\n\tHOST="a"  '],
  ])('reads the same with %s', (_what, text) => {
    expect(read(text)).toEqual({ PORT: '1', HOST: 'a' });
  });

  it('may have a value of several lines', () => {
    expect(read('CA="one\nport=two\nthree" # end\nPORT=1')).toEqual({
      CA: 'one\nport=two\nthree',
      PORT: '1',
    });
  });

  it.each([
    ['PORT=1\nDATABASE_URL postgres://secret', /^(?![^]*secret)[^]*line 2 is not like NAME=value/],
    ['database_url=x', /line 1: write DATABASE_URL in capitals/],
    [Buffer.from('\uFEFFPORT=1', 'utf16le'), /not in UTF-8/],
  ])('is refused with the cause where a setting would be lost', (content, message) => {
    expect(() => read(content)).toThrow(message);
  });
});
