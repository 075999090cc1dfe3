#pragma once

#include "common/Result.h"
#include "import/NoteList.h"

#include <string_view>
#include <vector>

namespace basquin::importing {

struct ShellCommand {
    int line = 1;
    std::vector<std::string> words;
};

// Undoes the quoting of bash or of Windows cmd, whichever the text uses. Nothing is run. A variable gives the value
// that the text itself assigns to it, or else a placeholder and a note.
Result<std::vector<ShellCommand>> splitCommands(std::string_view text, NoteList& notes);

} // namespace basquin::importing
