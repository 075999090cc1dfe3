#pragma once

#include "common/Result.h"

#include <map>
#include <vector>

// Drafts a grammar from a HAR file, curl commands, OpenAPI 3, Swagger 2, a Postman collection or an access log. Nothing
// here contacts a host.
namespace basquin {

constexpr size_t maxImportBytes = 256 << 20;

struct ImportOptions {
    std::string origin; // whose requests to keep; the busiest when empty
    std::string contextPath; // taken off every path, since a grammar's paths go below the target's URL
};

struct Draft {
    std::string text; // the parser has passed it
    std::string summary; // what was made, of what
    std::vector<std::string> notes; // sentences on what was left out and what to do next; the text has them too
    std::vector<std::string> environment; // the variables that it needs
    std::vector<std::string> origins; // all that were seen, the busiest first
    int64_t withheld = 0; // routes and sequences that are commented out
    std::map<std::string, std::string> secrets; // what some of its variables were in the source; never to be stored
};

// The format is recognised from the contents.
Result<Draft> importText(std::string text, const ImportOptions& options = {});
// The file may be gzipped.
Result<Draft> importFile(const std::string& path, const ImportOptions& options = {});

} // namespace basquin
