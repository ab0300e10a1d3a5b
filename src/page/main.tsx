/** The entry point of a read-only report page. */

import { mount, ReadOnlyPage, readEmbeddedJson } from './mount.js';

mount(<ReadOnlyPage outline={readEmbeddedJson('outline')} />);
