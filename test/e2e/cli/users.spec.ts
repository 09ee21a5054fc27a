import { ADMIN } from '../../support/api';
import { NEW, READER } from '../../support/auth-setup';
import { createDatabase } from '../../support/database';
import { launch, Service } from '../../support/service';

describe('asset-sync users', () => {
  it('adds, lists, changes and removes users', async () => {
    const database = await createDatabase();
    const users = async (args: string[], password = '') => {
      const child = await launch(['users', ...args], { database });
      child.process.stdin!.end(`${password}\n`);
      return [await child.exited, child.output.trim()];
    };
    expect(await users(['add', 'admin', '--role', 'admin'], ADMIN.password)).toEqual([
      0,
      'Added admin with the role ADMIN.',
    ]);
    expect(await users(['add', 'reader'], READER.password)).toEqual([0, 'Added reader with the role READ.']);
    expect(await users(['passwd', 'admin'], NEW.password)).toEqual([0, 'Changed the password of admin.']);
    expect(await users(['remove', 'admin'])).toEqual([1, expect.stringContaining('last ADMIN')]);
    expect(await users(['remove', 'reader'])).toEqual([0, 'Removed reader.']);
    expect(await users(['list'])).toEqual([0, 'ADMIN     admin']);
    const service = await Service.start({ database });
    expect(await service.as({ ...ADMIN, password: NEW.password }).get('me')).toMatchObject({ role: 'ADMIN' });
  });
});
