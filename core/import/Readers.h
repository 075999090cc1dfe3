#pragma once

#include "common/Result.h"
#include "import/Recording.h"

// Each reads text alone, and touches no file or host. A problem names the place within the text.
namespace basquin::importing {

Result<Recording> readHar(std::string text);
Result<Recording> readCurl(std::string_view text);
// OpenAPI 3 or Swagger 2.
Result<Recording> readOpenApi(std::string text);
Result<Recording> readPostman(std::string text);
Result<Recording> readAccessLog(std::string_view text);

} // namespace basquin::importing
