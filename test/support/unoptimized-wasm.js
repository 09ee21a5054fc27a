// Loaded into each test's embedded database, which lives for seconds. Optimizing its code takes longer than all its queries.
require('node:v8').setFlagsFromString('--liftoff-only');
