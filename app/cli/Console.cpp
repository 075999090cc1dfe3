#include "Console.h"

#include "common/Text.h"

#include <csignal>
#include <cstdio>
#include <cstring>

namespace basquin {
namespace {

std::atomic<bool>* stopFlag = nullptr;
int outputError = 0;

void writeAsItIs(std::string_view text, FILE* stream)
{
    const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
    if (!written && stream == stdout && errno != EPIPE)
        outputError = errno;
}

void write(std::string_view lines, FILE* stream)
{
    std::string text;
    for (const auto line : split(lines, '\n'))
        text += printable(line) + "\n";
    writeAsItIs(text, stream);
}

} // namespace

void print(std::string_view lines)
{
    write(lines, stdout);
}

void printData(std::string_view text)
{
    writeAsItIs(text, stdout);
}

ExitCode unlessOutputFailed(ExitCode code)
{
    if (outputError == 0)
        return code;
    report({ExitCode::Untrustworthy, std::string("cannot write the output: ") + std::strerror(outputError)});
    return code == ExitCode::Clean ? ExitCode::Untrustworthy : code;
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
