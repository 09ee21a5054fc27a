import { Client, type ClientConfig } from 'pg';

/** Triggers refuse any write whose statement lacks this marker, so that a replica of an older release can change nothing. */
export const FORMAT_MARKER = '/* asset-sync format 3 */';

/** Puts the marker before every statement, whether it is ours, TypeORM's or a migration's. */
export class MarkingClient extends Client {
  protected readonly marker: string = FORMAT_MARKER;

  constructor(config?: ClientConfig) {
    super(config);
    // For a moment neither the pool nor TypeORM listens, and an error then would end the process. The next statement fails
    // anyway.
    this.on('error', () => undefined);
  }

  // No single return type fits all of the driver's overloads but `never`.
  override query(statement: unknown, ...rest: unknown[]): never {
    const marked = typeof statement === 'string' ? `${this.marker} ${statement}` : statement;
    return Reflect.apply(super.query.bind(this), undefined, [marked, ...rest]) as never;
  }
}

/** Migrations write to the database in each of its formats. */
export class MigratingClient extends MarkingClient {
  protected override readonly marker = `/* asset-sync format 2 */ ${FORMAT_MARKER}`;
}
