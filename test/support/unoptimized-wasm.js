// Loaded into the tests' embedded databases. Optimizing their code takes longer than it saves.
require('node:v8').setFlagsFromString('--liftoff-only');
