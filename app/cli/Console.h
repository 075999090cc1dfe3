#pragma once

#include "common/Result.h"

#include <atomic>
#include <string_view>

namespace basquin {

// Control characters other than line ends are spelled out, so a target's text cannot drive the terminal.
void print(std::string_view lines);
void printNote(std::string_view lines); // to standard error
ExitCode report(const Problem& problem);
// For another program to read, so it goes as it is.
void printData(std::string_view text);
// Output that was lost, as on a full disk, is reported and is no success.
ExitCode unlessOutputFailed(ExitCode code);

// Ctrl-C and SIGTERM set the flag. A second one ends the process.
void stopOnSignal(std::atomic<bool>& flag);

} // namespace basquin
