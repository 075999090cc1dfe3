#pragma once

#include "common/Result.h"
#include "model/Capture.h"

namespace basquin {

Result<Capture> parseCapture(std::string_view name, std::string_view source);

} // namespace basquin
