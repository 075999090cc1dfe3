#pragma once

#include "common/Result.h"
#include "grammar/Drawing.h"

namespace basquin {

// Reads the original Basquin's corpus, a file or a folder of them: one recipe a line, its steps separated by tabs.
Result<std::vector<Recipe>> readCorpusFiles(const std::string& path);

} // namespace basquin
