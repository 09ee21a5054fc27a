import config, { SLOW } from './jest.config.mjs';

export default { ...config, roots: SLOW, testPathIgnorePatterns: [], maxWorkers: 3 };
