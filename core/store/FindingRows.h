#pragma once

#include "model/Finding.h"

namespace basquin {

class Database;

// The table of findings. The bulk of each stands apart from its JSON, since parsing is most of the time that a large
// campaign takes to open. These throw Database::Error and Json::exception.
void makeFindingsTable(Database& database);
void putFinding(Database& database, Finding finding);
std::vector<Finding> readFindings(Database& database);

} // namespace basquin
