import { describeShare } from './share';

describeShare(3);
