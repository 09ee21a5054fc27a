/** The body of a request that takes no fields, so that any that are sent are refused. */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class
export class EmptyDto {}
