#pragma once

#include "common/Result.h"

#include <string_view>

namespace basquin {

struct Merge {
    std::string lines; // to append; empty when the grammar has it all
    std::string summary; // a sentence or two on what is added and what is not
};

// What a draft has and the grammar lacks, route by route, with the rules that it needs. Requests count as the same when
// their method, their path and the names of their fields are. The grammar's own lines and its login stay as they are.
Result<Merge> mergeDraft(std::string_view grammar, std::string_view draft);

} // namespace basquin
