#pragma once

#include "import/Pages.h"

namespace basquin::importing {

// What submitting the form would send: a call for each of its named buttons, with sample values.
std::vector<Call> fillForm(const Page& page, size_t form, const std::string& origin);

} // namespace basquin::importing
