#pragma once

#include "grammar/BlockEdits.h"
#include "trial/Trial.h"

// What an author may want to write into the grammar after seeing a response.
namespace basquin {

// The request that submits one of the row's forms, which is given by its capture's source. A password and its user
// come from the environment.
std::optional<NextStep> submissionOfForm(const TrialRow& row, const std::string& formSource);

// The condition that the row's step has just met: the selected text, else where it redirected, else its status.
std::string successOf(const Trial& trial, size_t row, std::string_view selected);

} // namespace basquin
