import type { ClientConfig } from 'pg';

/** Where the database is. Inject it by this class. */
export class DatabaseLocation {
  constructor(
    readonly connection: ClientConfig,
    /** The embedded database is a single session: a second connection would share the first one's state. */
    readonly embedded: boolean,
  ) {}
}
