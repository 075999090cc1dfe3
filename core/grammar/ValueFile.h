#pragma once

#include "common/Result.h"

#include <optional>
#include <string_view>
#include <vector>

namespace basquin {

// What follows the '@' of an alternative: "skus.txt", or "products.csv[sku]" for a column of a table.
struct ValueFileReference {
    std::string_view file;
    std::optional<std::string_view> column; // its heading, or its number in a table that has no headings
};

ValueFileReference parseValueFileReference(std::string_view text);

struct FileValues {
    std::vector<std::string> values;
    std::string warning; // about what had to be guessed
};

// A file is a table, as spreadsheets save them, if a column is named or it ends in .csv or .tsv. Any other holds one
// value on each line.
Result<FileValues> valuesInFile(const ValueFileReference& reference, std::string_view contents);

} // namespace basquin
