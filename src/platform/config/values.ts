import ms, { type StringValue } from 'ms';
import { z } from 'zod';

// Every setting arrives as text: from the environment, or from YAML read with the failsafe schema.

/** Node's timers overflow a little above this. */
const MAX_TIMER = '24d';

export function duration(max: StringValue = MAX_TIMER): z.ZodType<number, string> {
  return z
    .string()
    .trim()
    .regex(/^\d+(\.\d+)?(ms|s|m|h|d)$/, 'must be a duration with a unit, such as 200ms, 30s, 5m, 2h or 7d')
    .transform((text) => Math.round(ms(text as StringValue)))
    .refine((value) => value <= ms(max), `must be at most ${max}`);
}

export function positiveDuration(max?: StringValue): z.ZodType<number, string> {
  return duration(max).refine((value) => value > 0, 'must be above zero');
}

export function integer(min: number, max = Number.MAX_SAFE_INTEGER): z.ZodType<number, string> {
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  const message = `must be a whole number ${range}`;
  return z
    .string(message)
    .trim()
    .regex(/^\d+$/, message)
    .transform(Number)
    .refine((value) => value >= min && value <= max, message);
}

export const flag = z.stringbool({ error: 'must be true or false' });

export function commaSeparated<T>(item: z.ZodType<T, string>): z.ZodType<T[], string> {
  return z.string().transform(splitAtCommas).pipe(z.array(item));
}

export function splitAtCommas(text: string): string[] {
  return text
    .split(',')
    .map((part) => part.trim())
    .filter((part) => part !== '');
}

/** Each mistake, with the path of its key. None repeats a value, since values may be secrets. */
export function listIssues(
  error: z.ZodError,
  prefix: PropertyKey[] = [],
): { path: string; message: string }[] {
  return error.issues.flatMap((issue) => {
    const path = [...prefix, ...issue.path].map(String);
    if (issue.code === 'unrecognized_keys')
      return issue.keys.map((key) => ({ path: [...path, key].join('.'), message: 'unknown key' }));
    const message = issue.code === 'invalid_key' ? issue.issues[0]?.message : issue.message;
    return { path: path.join('.'), message: message ?? issue.message };
  });
}

export function describeIssues(error: z.ZodError, prefix: PropertyKey[] = []): string[] {
  return listIssues(error, prefix).map(({ path, message }) => `${path}: ${message}`);
}
