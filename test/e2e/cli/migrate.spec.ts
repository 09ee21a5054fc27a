import { MIGRATIONS } from '../../../migrations';
import { runCommand } from '../../support/command';
import { createPostgresDatabase, describeOnPostgres, testDirectory } from '../../support/database';

describeOnPostgres('migrations', () => {
  it('are run, undone and listed by asset-sync migrate', async () => {
    const database = await createPostgresDatabase();
    const migrate = async (...args: string[]) => {
      const { code, output } = await runCommand(['migrate', ...args], testDirectory(), database);
      expect(code).toBe(0);
      return output
        .trim()
        .split('\n')
        .map((line) => line.split(' ')[0]);
    };
    expect(await migrate()).toEqual(MIGRATIONS.map(() => 'Applied'));
    expect(await migrate('down')).toEqual(['Undid']);
    expect(await migrate('status')).toEqual([...MIGRATIONS.slice(1).map(() => 'applied'), 'pending']);

    expect(await runCommand(['users', 'list'], testDirectory(), database)).toEqual({
      code: 1,
      output: expect.stringContaining('asset-sync migrate up'),
    });
  });
});
