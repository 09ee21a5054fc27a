/** Who asks for a change. The caller is the first argument of each service method that makes one, except for pushed reports. */
export interface Caller {
  /** A user's name, an API key's, or the part of the program that acts for the operator. */
  name: string;
  /** Whether the caller may see what could be a secret, and change which addresses are the business's own. */
  isAdmin?: boolean;
  /** Set for a caller who came over HTTP. */
  ip?: string;
  requestId?: string;
}
