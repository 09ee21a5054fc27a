import { Config } from './config';
import { environmentSchema, type Variables } from './environment';
import { describeIssues } from './values';

/** Parses the environment, and adds every mistake in it to `mistakes`. */
export function parseConfig(variables: Variables, mistakes: string[]): Config | undefined {
  const parsed = environmentSchema.safeParse(variables);
  if (!parsed.success) mistakes.push(...describeIssues(parsed.error));
  if (variables.NODE_ENV === 'production' && variables.DATABASE_URL === undefined) {
    mistakes.push('DATABASE_URL: is required in production, because the embedded database does not fsync');
  }
  return parsed.data && new Config(parsed.data);
}
