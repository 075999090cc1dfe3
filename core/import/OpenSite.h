#pragma once

#include "http/Connection.h"
#include "target/TargetSettings.h"

namespace basquin::importing {

// An application to visit with no valve's help, for as long as this lives.
struct OpenSite {
    std::unique_ptr<Tomcat> tomcat; // null unless it was launched
    std::shared_ptr<const Server> server;
};

// Launches one that has no URL. `verb` says what would be done to another machine, which needs consent.
Result<OpenSite> openSite(const TargetSettings& target, const std::function<bool()>& stopped, const std::string& verb);

} // namespace basquin::importing
