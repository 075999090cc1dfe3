#pragma once

#include "http/Response.h"
#include "http/SecretMasker.h"

namespace basquin {

// The start of a response, as evidence.
std::string responseExcerpt(const Response& response, const SecretMasker& secrets);

} // namespace basquin
