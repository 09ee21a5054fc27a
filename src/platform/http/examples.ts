/** Values for the `example` of fields that many DTOs have. */
export const EXAMPLE = {
  id: '6f1c2a9e-4b7d-4e0a-9c35-8d2e7a1b5f04',
  time: '2027-01-31T12:00:00.000Z',
  address: '0x70997970c51812dc3a010c7d01b50e0d17dc79c8',
  otherAddress: '0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc',
  hash: '0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060',
} as const;
