#pragma once

#include "common/Result.h"

#include <map>
#include <optional>
#include <vector>

namespace basquin {

// Finds the file of a frame below the folders that --source names.
class SourcePaths {
public:
    // A jar has no place in a repository, and is passed over.
    explicit SourcePaths(const std::vector<std::string>& sources);

    // From the root of its Git checkout, or else from the working folder. `ending` is such as "shop/Cart.java".
    std::optional<std::string> find(const std::string& ending) const;

private:
    std::multimap<std::string, std::string> m_pathsByName;
};

} // namespace basquin
