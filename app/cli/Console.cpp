#include "Console.h"

#include "common/Text.h"

#include <csignal>
#include <cstdio>

namespace basquin {
namespace {

std::atomic<bool>* stopFlag = nullptr;

void write(std::string_view lines, FILE* stream)
{
    for (const auto line : split(lines, '\n'))
        std::fputs((printable(line) + "\n").c_str(), stream);
    std::fflush(stream);
}

} // namespace

void print(std::string_view lines)
{
    write(lines, stdout);
}

void printNote(std::string_view lines)
{
    write(lines, stderr);
}

ExitCode report(const Problem& problem)
{
    printNote("basquin: " + problem.message);
    return problem.code;
}

void stopOnSignal(std::atomic<bool>& flag)
{
    stopFlag = &flag;
    struct sigaction action = {};
    action.sa_handler = [](int) { *stopFlag = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    std::signal(SIGPIPE, SIG_IGN); // a reader that has left must not cost the campaign its summary
}

} // namespace basquin
