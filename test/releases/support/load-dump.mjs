import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';

const [dump, directory] = process.argv.slice(2);
const db = await PGlite.create(directory);
await db.exec(brotliDecompressSync(readFileSync(dump)).toString());
await db.close();
