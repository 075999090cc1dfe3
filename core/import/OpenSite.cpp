#include "import/OpenSite.h"

#include "common/Files.h"

namespace basquin::importing {

Result<OpenSite> openSite(const TargetSettings& target, const std::function<bool()>& stopped, const std::string& verb)
{
    OpenSite site;
    if (target.url.empty()) {
        auto launched = Tomcat::launch(target.tomcat, randomWord(32), stopped);
        if (!launched)
            return launched.problem();
        site.tomcat = std::move(*launched);
    }
    const auto origin = parseOrigin(site.tomcat ? site.tomcat->url() : target.url);
    if (!origin)
        return origin.problem();
    if (!origin->isLoopback() && !target.allowRemote)
        return Problem{ExitCode::BadInput,
                       origin->host + " is not this machine; add --allow-remote if it is yours to " + verb};
    const auto server = Server::resolve(*origin, target.caFile);
    if (!server)
        return server.problem();
    site.server = *server;
    return site;
}

} // namespace basquin::importing
