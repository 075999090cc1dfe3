#pragma once

#include "common/Json.h"
#include "model/Summary.h"

namespace basquin {

Json toJson(const Summary& summary);
// Throws Json::exception.
Summary summaryFromJson(const Json& json);

} // namespace basquin
