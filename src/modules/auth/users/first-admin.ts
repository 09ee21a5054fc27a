import { randomBytes } from 'node:crypto';
import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Config, StartupError } from '../../../platform/config';
import { Database, type Sql } from '../../../platform/database';
import { UsersRepository } from '../store/users.repository';
import { UsersService } from './users.service';

/** Makes sure at start that somebody can sign in. */
@Injectable()
export class FirstAdmin implements OnModuleInit {
  private readonly logger = new Logger(FirstAdmin.name);

  constructor(
    private readonly db: Database,
    private readonly repository: UsersRepository,
    private readonly users: UsersService,
    private readonly config: Config,
  ) {}

  async onModuleInit(): Promise<void> {
    const { username, password: given } = this.config.admin;
    const alreadyExists = async (sql: Sql): Promise<boolean> =>
      given === undefined
        ? (await this.repository.count(sql, {})) > 0
        : (await this.repository.find(sql, username)) !== null;
    if (await alreadyExists(this.db)) return;
    if (given === undefined && this.config.production) {
      throw new StartupError(
        'There is no user yet. Set ASSET_SYNC_ADMIN_PASSWORD, or run: asset-sync users add',
      );
    }

    const password = given ?? randomBytes(18).toString('base64url');
    if (
      !(await this.users.createUnless(
        { name: 'start of the service' },
        { username, password, role: 'ADMIN' },
        alreadyExists,
      ))
    )
      return;
    if (given !== undefined) this.logger.log(`Created the user ${username}`);
    // The password is printed and not logged: at a high log level the only copy of the password would be lost.
    else
      process.stdout.write(
        `\nCreated the user ${username} with the password ${password}\nIt is shown only once.\n\n`,
      );
  }
}
