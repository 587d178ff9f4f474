// The pocket app's one page. It owns the engine and the storage, and shows each screen in a frame.

import { startEngine } from "./engine.js";
import { keepOffline } from "./offline.js";
import { showFirstScreen } from "./screens.js";

// The last sheet comes first, since it needs no engine. The copy for offline use can then be made
// from what the browser has just fetched.
showFirstScreen().then(startEngine).finally(keepOffline);
