// Start-up. The shell preloads all that this imports, and an invite's own modules, so that nothing waits in a chain.

import { failurePage } from "./shell/failure.js";
import { startNotices, viewShown } from "./shell/notices.js";
import { startRouter } from "./shell/router.js";
import { ROUTES } from "./shell/routes.js";
import { followSettings } from "./shell/settings.js";

followSettings();
startNotices();
startRouter({ routes: ROUTES, failurePage, onShown: viewShown });
