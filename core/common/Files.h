#pragma once

#include "common/Result.h"

#include <optional>
#include <string_view>

namespace basquin {

Result<std::string> readFileBytes(const std::string& path, size_t maxBytes);
// UTF-8, or whatever a byte order mark says. Lines end in '\n' afterwards. The path is for the message.
Result<std::string> decodeTextFile(const std::string& path, std::string_view bytes);
// Both of those.
Result<std::string> readTextFile(const std::string& path, size_t maxBytes);
// The file is replaced whole or not at all.
[[nodiscard]] std::optional<Problem> writeFile(const std::string& path, std::string_view contents);

// A file that is installed with the programs, by its path below the installation's prefix.
std::string installedFile(std::string_view relativePath);

// Letters and digits from the system's secure generator.
std::string randomWord(size_t length);

} // namespace basquin
