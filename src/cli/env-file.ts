import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { StartupError, type Variables } from '../platform/config';

const BLANK_OR_COMMENT = /^\s*(#|$)/;

/** The variables of a `.env` file. A line that sets none is refused, since a lost setting leaves its default in force. */
export function readEnvFile(path: string): Variables {
  if (!existsSync(path)) return {};
  const text = readFileSync(path, 'utf8');
  if (/[\0\uFFFD]/.test(text)) throw new StartupError(`${path} is not in UTF-8. Save it as that.`);
  const variables = parse(text);
  const continuations = new Set(Object.values(variables).flatMap((value) => value.split('\n').slice(1)));
  const mistakes = text.split(/\r\n|[\r\n]/).flatMap((line, index) => {
    if (
      BLANK_OR_COMMENT.test(line) ||
      continuations.has(line) ||
      continuations.has(line.replace(/["'`]\s*(#.*)?$/, ''))
    )
      return [];
    const [name] = Object.keys(parse(line));
    // The message never quotes a line, which may contain a secret.
    if (name === undefined) return `line ${index + 1} is not like NAME=value`;
    const isOursInLowerCase =
      /^(asset_sync_|watched_tx_|database_url$|node_env$|host$|port$)/i.test(name) &&
      name !== name.toUpperCase();
    return isOursInLowerCase ? `line ${index + 1}: write ${name.toUpperCase()} in capitals` : [];
  });
  if (mistakes.length > 0) throw StartupError.listing(`${path} is wrong:`, mistakes);
  return variables;
}
