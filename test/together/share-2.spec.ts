import { describeShare } from './share';

describeShare(2);
