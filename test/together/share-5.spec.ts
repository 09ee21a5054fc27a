import { describeShare } from './share';

describeShare(5);
