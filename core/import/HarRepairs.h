#pragma once

#include "import/Recording.h"

// Makes up for what a browser leaves out of a HAR file. The calls are in order, and each repair leaves a note.
namespace basquin::importing {

// Chrome's usual export has no Authorization or Cookie header. If a login gave a token that no request then sends, the
// calls after it get it as a bearer token.
void restoreBearerToken(Recording& recording, bool fromChrome);
// Tomcat takes j_security_check only from a session that has asked for a protected page.
void restoreProtectedPage(Recording& recording);

} // namespace basquin::importing
