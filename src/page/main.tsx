import { start, stored } from './start.js';
import { Viewer } from './viewer.js';

start(<Viewer outline={stored('outline')} />);
