#pragma once

#include "common/Json.h"

namespace basquin::importing {

// Makes an OpenAPI 3 document of a Swagger 2 one. It only adds members, so every $ref still leads where it did.
void upgradeSwagger(Json& document);

} // namespace basquin::importing
