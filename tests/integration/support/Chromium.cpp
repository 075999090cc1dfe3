#include "support/Chromium.h"

#include <unistd.h>

namespace basquin::test {

Ended inChromium(const std::string& url)
{
    Arguments arguments{"--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-sync",
                        "--disable-background-networking",
                        "--dump-dom",
                        "--enable-logging=stderr",
                        "--disable-component-update",
                        "--no-proxy-server",
                        "--virtual-time-budget=1000"};
    if (geteuid() == 0) // it does not start as root otherwise
        arguments.emplace_back("--no-sandbox");
    return Process("chromium", arguments + Arguments{"--user-data-dir=" + scratchPath("profile"), url},
                   {{"TMPDIR", "/tmp"}}) // its socket's path must be short
        .wait();
}

} // namespace basquin::test
