import { createReadStream, type ReadStream } from 'node:fs';
import { pipeline, promises as streams } from 'node:stream';
import { Parser } from 'csv-parse';

export interface TextFile {
  path: string;
  encoding: BufferEncoding;
}

/** One record of a CSV file. */
export interface Line {
  record: string[];
  /** The number of the file's line on which the record ends. */
  number: number;
  /** The record's place among the records, from 1. */
  place: number;
  bytesRead: number;
}

/** A parser that gives `Line`s. The option `info` would too, but it copies all of the parser's counters twice for each record. */
class LineParser extends Parser {
  constructor(
    private readonly source: ReadStream,
    delimiter: string,
  ) {
    super({
      delimiter,
      bom: true,
      ltrim: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      max_record_size: 64 * 1024,
    });
  }

  override push(record: string[] | null): boolean {
    const { lines: number, records: place } = this.info;
    return super.push(record && ({ record, number, place, bytesRead: this.source.bytesRead } satisfies Line));
  }
}

/** The parser names the encoding, and Node decodes. Given UTF-16 itself, the parser cuts characters such as `Р` in two. */
export async function openText(path: string): Promise<TextFile> {
  const parser = new Parser({ bom: true, quote: false, relax_column_count: true });
  await streams.pipeline(createReadStream(path, { end: 3 }), parser.resume());
  return { path, encoding: parser.options.encoding ?? 'utf8' };
}

export function linesOf({ path, encoding }: TextFile, delimiter: string): AsyncIterable<Line> {
  const source = createReadStream(path, encoding);
  // The pipeline's error comes out of the parser too.
  return pipeline(source, new LineParser(source, delimiter), () => undefined) as AsyncIterable<Line>;
}

/** Counts a file's lines without parsing it, as an upper bound on its records. */
export async function countLines({ path, encoding }: TextFile): Promise<number> {
  let lines = 1;
  for await (const text of createReadStream(path, encoding) as AsyncIterable<string>)
    lines += text.match(/\r\n|[\r\n]/g)?.length ?? 0;
  return lines;
}
