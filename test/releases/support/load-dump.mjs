import { readFileSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';

const [dump, directory] = process.argv.slice(2);
const db = await PGlite.create(directory);
await db.exec(readFileSync(dump, 'utf8'));
await db.close();
