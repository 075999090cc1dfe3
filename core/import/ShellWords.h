#pragma once

#include "common/Result.h"

#include <string_view>
#include <vector>

namespace basquin::importing {

struct ShellCommand {
    int line = 1;
    std::vector<std::string> words;
};

// Undoes the quoting of bash or of Windows cmd, whichever the text uses. Nothing is expanded or run.
Result<std::vector<ShellCommand>> splitCommands(std::string_view text);

} // namespace basquin::importing
