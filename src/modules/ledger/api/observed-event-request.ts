import { InvalidInputError, type Report } from '../../../domain';
import { Problem } from '../../../platform/http';
import { parseExactJson, reportedName, reportSchema } from '../../../providers';

const bodySchema = reportSchema.extend({ chainId: reportedName }).strict();

export function parseObservedEvent(json: string): Report & { chainId: string } {
  let body: unknown;
  try {
    body = parseExactJson(json);
  } catch (error) {
    throw new Problem(400, 'invalid_json', `The body is not valid JSON: ${(error as Error).message}`);
  }
  const parsed = bodySchema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new InvalidInputError(
    parsed.error.issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((field) => ({ field, message: 'is not a known field' }))
        : { field: issue.path.join('.'), message: issue.message },
    ),
  );
}
