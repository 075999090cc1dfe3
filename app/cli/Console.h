#pragma once

#include "common/Result.h"

#include <atomic>
#include <string_view>

namespace basquin {

// Control characters other than line ends are spelled out, so a target's text cannot drive the terminal.
void print(std::string_view lines);
void printNote(std::string_view lines); // to standard error
ExitCode report(const Problem& problem);

// Ctrl-C and SIGTERM set the flag. A second one ends the process.
void stopOnSignal(std::atomic<bool>& flag);

} // namespace basquin
