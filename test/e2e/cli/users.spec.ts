import { ADMIN } from '../../support/api';
import { NEW, READER } from '../../support/auth-setup';
import { runCommand } from '../../support/command';
import { createDatabase, testDirectory } from '../../support/database';
import { launch, Service } from '../../support/service';

describe('asset-sync users and keys', () => {
  it('adds, lists, changes and removes users', async () => {
    const database = await createDatabase();
    const users = async (args: string[], password = '') => {
      const { code, output } = await runCommand(
        ['users', ...args],
        testDirectory(),
        database,
        `${password}\n`,
      );
      return [code, output.trim()];
    };
    const child = await launch(['users', 'add', 'admin', '--role', 'admin'], { database });
    child.process.stdin!.end(`${ADMIN.password}\n`);
    expect([await child.exited, child.output.trim()]).toEqual([0, 'Added admin with the role ADMIN.']);
    expect(await users(['add', 'reader'], READER.password)).toEqual([0, 'Added reader with the role READ.']);
    expect(await users(['passwd', 'admin'], NEW.password)).toEqual([0, 'Changed the password of admin.']);
    expect(await users(['remove', 'admin'])).toEqual([1, expect.stringContaining('last ADMIN')]);
    expect(await users(['remove', 'reader'])).toEqual([0, 'Removed reader.']);
    expect(await users(['list'])).toEqual([0, 'ADMIN     admin']);
    const service = await Service.start({ database });
    expect(await service.as({ ...ADMIN, password: NEW.password }).get('me')).toMatchObject({ role: 'ADMIN' });
    const entries = await service
      .as({ ...ADMIN, password: NEW.password })
      .all('audit-log?actor=command line');
    expect(entries.map(({ action }) => action).slice(0, 4)).toEqual([
      'user.remove',
      'user.update',
      'user.create',
      'user.create',
    ]);
  });

  it('makes a key that works, and lists and removes it', async () => {
    const database = await createDatabase();
    const keys = async (...args: string[]) => {
      const { code, output } = await runCommand(['keys', ...args], testDirectory(), database);
      expect(code).toBe(0);
      return output.trim();
    };
    const key = await keys(
      'add',
      'prometheus',
      '--scopes',
      'metrics, chains:read',
      '--expires-at',
      '2099-01-31',
    );
    const service = await Service.start({ database });
    await service.as(key).get('chains');
    await service.stop();
    const [id, ...shown] = (await keys('list')).split('\t');
    expect(shown).toEqual([
      'prometheus',
      'metrics,chains:read',
      '2099-01-31T00:00:00.000Z',
      expect.stringMatching(/Z$/),
    ]);
    await keys('remove', id!);
    const { items } = await (await service.replica()).get('audit-log?limit=1');
    expect(items).toMatchObject([{ actor: 'command line', action: 'api_key.remove', targetId: id }]);
  });
});
