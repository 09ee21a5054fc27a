import { Problem } from '../../platform/http';

/** A value from outside that the domain refuses: a 400 from a caller, bad data from a provider. */
export class DomainInvariantError extends Problem {
  constructor(
    readonly field: string,
    readonly reason: string,
    status = 400,
    code = 'invalid_request',
  ) {
    super(status, code, `${field}: ${reason}`, { errors: [{ field, message: reason }] });
  }
}
