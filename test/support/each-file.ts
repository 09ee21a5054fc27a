// Runs before each test file.
import { register } from 'prom-client';
import { cleanUpAfterEachTest, cleanUpAfterSuite } from './cleanup';

cleanUpAfterEachTest();
cleanUpAfterSuite();

// Metrics belong to the worker, and each file counts from zero.
beforeAll(() => register.resetMetrics());
