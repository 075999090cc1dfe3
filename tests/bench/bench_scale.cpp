// Time and memory at a usual size and at ten times that, and how soon an input beyond a limit is refused.
#include "Bench.h"
#include "support/ScriptedServer.h"

#include <cstdio>
#include <filesystem>

using namespace basquin;
using namespace basquin::test;

namespace {

struct Cost {
    double seconds = 0;
    double megabytes = 0;
};

Cost costOf(const Arguments& command, int exitCode, std::string_view says = {})
{
    const std::string peak = scratchPath("peak");
    const Instant start = Clock::now();
    const Ended ended =
        Process("time", Arguments{"--quiet", "--format=%M", "--output=" + peak, basquinProgram()} + command).wait();
    if (ended.exitCode != exitCode || !contains(ended.text(), says))
        throw std::runtime_error(elided(ended.text(), 2000));
    return {secondsOf(Clock::now() - start), std::stod(contentsOf(peak)) / 1024};
}

std::string repeated(const std::string& lines, int count)
{
    std::string text;
    for (int number = 0; number < count; ++number) {
        std::string numbered = lines;
        replaceAll(numbered, "#", std::to_string(number));
        text += numbered;
    }
    return text;
}

std::string fileOf(size_t megabytes)
{
    std::string path = scratchFile("large", "");
    std::filesystem::resize_file(path, megabytes << 20);
    return path;
}

Arguments checking(const std::string& grammar)
{
    return {"check", scratchFile("scale.grammar", grammar)};
}

Arguments fetching(const std::string& url, const std::string& grammar)
{
    return Arguments{"load",  "--url",          url,        "--requests", "20",    "--concurrency",   "1",
                     "--off", "latency-spread", "--triage", "0s",         "--out", scratchPath("out")}
    + grammarOption(grammar);
}

void growTenfold(Bench& bench)
{
    const std::vector<std::pair<std::string, std::function<Arguments(int)>>> cases{
        {"A grammar of 2,000 lines",
         [](int times) { return checking(repeated("$v# = ~[a-z]{1,9} | <int>\n/page#?v=${v#}\n", 1000 * times)); }},
        {"A file of 100,000 values",
         [](int times) {
             return checking("$v = @" + scratchFile("values", repeated("SKU-#\n", 100'000 * times)) + "\n/?v=${v}");
         }},
        {"3 nested groups, 1,000 repeats, 1,000 draws",
         [](int times) {
             return Arguments{"sample", "--count", "1000",
                              scratchFile("scale.grammar",
                                          "$v = ~" + repeated("(", 3 * times) + "[a-z]{" + std::to_string(1000 * times)
                                              + "}" + repeated(")", 3 * times) + "\n/?v=${v}")};
         }},
        {"20 responses of 1 MB, with a capture",
         [&](int times) {
             return fetching(bench.url(), "/page?kb=" + std::to_string(1024 * times) + " <<x=regex:(y)?$");
         }},
        {"An access log of 100,000 lines", [](int times) {
             return Arguments{
                 "import",
                 scratchFile(
                     "access.log",
                     repeated("127.0.0.1 - - [01/Jan/2026:10:00:00 +0000] \"GET /item/#?q=a# HTTP/1.1\" 200 512\n",
                              100'000 * times))};
         }}};
    for (const auto& [what, commandAt] : cases) {
        const Cost usual = costOf(commandAt(1), 0);
        const Cost tenfold = costOf(commandAt(10), 0);
        std::printf("%s: %.2f s and %.0f MB; tenfold, %.2f s and %.0f MB\n", what.c_str(), usual.seconds,
                    usual.megabytes, tenfold.seconds, tenfold.megabytes);
        const double worse = std::max(tenfold.seconds / usual.seconds, tenfold.megabytes / usual.megabytes);
        bench.check("  The larger multiple", worse, "under 20", worse < 20);
    }
}

void goBeyond(Bench& bench)
{
    const std::string bomb = Process("sh", {"-c", "head -c 1G /dev/zero | gzip -1"}).wait().out;
    const ScriptedServer server([&](const ScriptedServer::Peer& peer) {
        if (peer.target == "/bomb")
            return peer.respond(200, "Content-Encoding: gzip\r\n", bomb);
        const std::string megabyte(1 << 20, 'x');
        bool heard = peer.send("HTTP/1.1 200 \r\nContent-Length: 1073741824\r\n\r\n");
        for (int sent = 0; heard && sent < 1024; ++sent)
            heard = peer.send(megabyte);
    });
    const auto once = [&](const std::string& grammar) {
        Arguments command = fetching(server.url(), grammar);
        command.at(4) = "1";
        return command;
    };
    for (const auto& [what, command, exitCode, says] :
         std::vector<std::tuple<std::string, Arguments, int, std::string>>{
             {"a grammar of 1 GB", {"check", fileOf(1024)}, 2, "16"},
             {"a value file of 1 GB", checking("$v = @" + fileOf(1024) + "\n/?v=${v}"), 2, "64"},
             {"100,000 nested groups", checking("$v = ~" + repeated("(", 100'000) + "\n/?v=${v}"), 2, "32"},
             {"a billion repeats", checking("$v = ~((a{1000}){1000}){1000}\n/?v=${v}"), 2, "MB"},
             {"an import of 1 GB", {"import", fileOf(1024)}, 2, "256"},
             {"a response of 1 GB", once("/huge"), 3, "too-large"},
             {"a response that unpacks to 1 GB", once("/bomb <<x=regex:(y)"), 3, "too-large"}}) {
        const Cost cost = costOf(command, exitCode, says);
        bench.check("Seconds to refuse " + what + ", in " + fixed(cost.megabytes, 0) + " MB", cost.seconds, "under 2",
                    cost.seconds < 2);
    }
}

} // namespace

int main(int argc, char** argv)
{
    return Bench::run(argc, argv, [](Bench& bench) {
        growTenfold(bench);
        goBeyond(bench);
    });
}
