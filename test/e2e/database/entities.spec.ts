import { DataSource } from 'typeorm';
import { Service } from '../../support/service';

interface Column {
  /** Of the elements, if it is an array. */
  type: string;
  isArray: boolean;
  isNullable: boolean;
  isPrimary: boolean;
  enumLabels: string[];
}

/** By table, and then by column. */
type Schema = Partial<Record<string, Record<string, Column>>>;

/** `migrations` is TypeORM's own table. */
const COLUMNS = `
  SELECT tables.relname AS "table", attname AS name, format_type(element.oid, NULL) AS type,
    declared.typcategory = 'A' AS "isArray", NOT attnotnull AS "isNullable",
    EXISTS (SELECT FROM pg_index WHERE indrelid = tables.oid AND indisprimary AND attnum = ANY(indkey)) AS "isPrimary",
    ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = element.oid ORDER BY enumsortorder) AS "enumLabels"
  FROM pg_class tables
  JOIN pg_attribute ON attrelid = tables.oid AND attnum > 0 AND NOT attisdropped
  JOIN pg_type declared ON declared.oid = atttypid
  JOIN pg_type element ON element.oid = CASE declared.typcategory WHEN 'A' THEN declared.typelem ELSE declared.oid END
  WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND relname <> 'migrations'`;

async function schemaOfDatabase(service: Service): Promise<Schema> {
  const schema: Schema = {};
  for (const { table, name, ...column } of await service.sql(COLUMNS)) (schema[table] ??= {})[name] = column;
  return schema;
}

function schemaOfEntities({ entityMetadatas, driver }: DataSource): Schema {
  const schema: Schema = {};
  for (const { tableName, columns } of entityMetadatas) {
    for (const column of columns) {
      const { databaseName, enumName, isArray, isNullable, isPrimary } = column;
      const type = enumName ?? driver.normalizeType(column);
      const enumLabels = column.enum?.map(String) ?? [];
      (schema[tableName] ??= {})[databaseName] = { type, isArray, isNullable, isPrimary, enumLabels };
    }
  }
  return schema;
}

describe("the running service's entities", () => {
  let service: Service;
  beforeAll(async () => {
    service = await Service.start();
  });

  it('are one for each table that the migrations make', async () => {
    const tables = service.app.get(DataSource).entityMetadatas.map(({ tableName }) => tableName);
    expect(tables).toContain('transfers');
    expect(tables.sort()).toEqual(Object.keys(await schemaOfDatabase(service)).sort());
  });

  it("have their tables' columns, types, nullability, primary keys and enum labels", async () => {
    expect(schemaOfEntities(service.app.get(DataSource))).toEqual(await schemaOfDatabase(service));
  });
});
