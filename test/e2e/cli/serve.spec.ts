import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ApiClient } from '../../../tools/devkit/api-client';
import { listeningUrl } from '../../../tools/devkit/service-process';
import { runCommand } from '../../support/command';
import { testDirectory } from '../../support/database';
import { embeddedDatabase } from '../../support/embedded-database';
import { launch } from '../../support/service';

describe('asset-sync serve with nothing set up', () => {
  it('runs on a private embedded database, says how to go on, and lets no second process in', async () => {
    const temporary = testDirectory();
    const options = {
      database: embeddedDatabase(),
      env: { ASSET_SYNC_ADMIN_PASSWORD: '', TMPDIR: temporary },
    };
    const first = await launch(['serve'], options);
    const login = { username: 'admin', password: await first.printed(/with the password (\S+)/) };
    const { id } = await new ApiClient<any>(await listeningUrl(first), login).post('accounts');
    expect(first.output).toContain('ASSET_SYNC_RPC_ETH_MAINNET');
    const privateDirectories = [
      options.database.ASSET_SYNC_DATA_DIR,
      ...readdirSync(temporary).map((name) => join(temporary, name)),
    ];
    expect(privateDirectories.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o700]);

    const second = await launch(['serve'], options);
    expect([await second.exited, second.output]).toEqual([
      1,
      expect.stringContaining('another asset-sync process'),
    ]);

    expect(await first.stop('SIGINT')).toBe(0);
    expect(readdirSync(temporary)).toEqual([]);
    const third = await launch(['serve'], options);
    expect(await new ApiClient(await listeningUrl(third), login).get(`accounts/${id}`)).toMatchObject({ id });
    expect(third.output).not.toContain('password');
  });
});

describe('a start that cannot work', () => {
  const SECRET_OR_STACK = /s3cret|\n\s+at /;

  it('exits 1 and explains a wrong setting, with no stack', async () => {
    const { code, output } = await runCommand(['serve'], testDirectory(), {
      PORT: 'x',
      ASSET_SYNC_TYPO: '1',
    });
    expect([code, output]).toEqual([1, expect.stringMatching(/PORT: must be[^]*ASSET_SYNC_TYPO: unknown/)]);
    expect(output).not.toMatch(SECRET_OR_STACK);
  });

  it('exits 1 and explains a database that is not there, with no stack', async () => {
    const child = await launch(['serve'], {
      database: { DATABASE_URL: 'postgres://u:s3cret@127.0.0.1:1/x' },
    });
    expect([await child.exited, child.output]).toEqual([
      1,
      expect.stringMatching(/^Cannot connect to the database: .*ECONNREFUSED/),
    ]);
    expect(child.output).not.toMatch(SECRET_OR_STACK);
  });
});
