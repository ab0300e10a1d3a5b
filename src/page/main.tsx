/** The entry point of a read-only report page. */

import { ReadOnlyPage } from './components/read-only-page.js';
import { mount, readEmbeddedJson } from './mount.js';

mount(<ReadOnlyPage outline={readEmbeddedJson('outline')} />);
