// Start-up.

import { failurePage } from "./shell/failure.js";
import { startRouter } from "./shell/router.js";
import { ROUTES } from "./shell/routes.js";
import { followSettings } from "./shell/settings.js";

followSettings();
startRouter({ routes: ROUTES, failurePage, onShown() {} });
