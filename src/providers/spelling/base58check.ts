import { hash } from 'node:crypto';
import { createBase58check } from '@scure/base';

export const base58check = createBase58check((bytes) => hash('sha256', bytes, 'buffer'));
