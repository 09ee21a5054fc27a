/** Who asks for a change. A service method that makes one takes it first. A pushed report is data, and has none. */
export interface Caller {
  /** A user's name, an API key's, or the part of the program that acts for the operator. */
  name: string;
  /** Whether it may see what could be a secret. */
  isAdmin?: boolean;
  /** Set for a caller who came over HTTP. */
  ip?: string;
  requestId?: string;
}
