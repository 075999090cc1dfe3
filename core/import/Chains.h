#pragma once

#include "import/Recording.h"

#include <functional>

namespace basquin::importing {

// Gives a write values that work, and sends it unless it deletes. Returns whether it went through.
using WriteTrial = std::function<bool(Call&)>;

// Adds, for each described operation on a row, one on a row that its own sequence creates first. The write that it
// stands for is taken out. Without a trial, where a new id appears is taken from the description.
void chainOperations(std::vector<Call>& calls, const WriteTrial& trial = {});

// "POST /owners/{}/pets", whatever the values of its variables.
std::string templateOf(const Call& call);

} // namespace basquin::importing
