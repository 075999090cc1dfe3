#pragma once

#include "import/Pages.h"

namespace basquin::importing {

// What submitting the form would send: a call for each of its buttons, with sample values. A call is withheld if the
// form or the button is labelled as destructive.
std::vector<Call> fillForm(const Page& page, size_t form, const std::string& origin);

} // namespace basquin::importing
